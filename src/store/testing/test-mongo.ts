import { type Collection, MongoClient } from "mongodb";
import { afterAll, type TestContext } from "vitest";
import { needsVariable } from "../../testing/needs.js";
import { type ReplicaSet, startReplicaSet } from "./replica-set.js";

export type TestMongo = {
  set: ReplicaSet;
  client: MongoClient;
  /** Gives the URL of a database with no records. Emptying one is far quicker than making its indexes again. */
  emptied(database: string): Promise<string>;
};

async function startMongo(mongod: string): Promise<TestMongo> {
  const set = await startReplicaSet(mongod);
  const client = new MongoClient(set.url("admin"));
  return {
    set,
    client,
    async emptied(database) {
      const empty = (collection: Collection): Promise<unknown> =>
        collection.collectionName === "sababu_schema"
          ? collection.updateMany({}, { $unset: { transfer: true } })
          : collection.deleteMany();
      await Promise.all((await client.db(database).collections()).map(empty));
      return set.url(database);
    },
  };
}

export function needsMongod(context: TestContext): string {
  return needsVariable(context, "SABABU_TEST_MONGOD", "the path of mongod");
}

/** One server for a file's tests, started by the first that asks for it. */
export function sharedMongo(): (context: TestContext) => Promise<TestMongo> {
  let started: Promise<TestMongo> | undefined;
  afterAll(async () => {
    const mongo = await started;
    await mongo?.client.close();
    await mongo?.set.stop();
  });
  return (context) => {
    const mongod = needsMongod(context);
    started ??= startMongo(mongod);
    return started;
  };
}
