import { MongoClient } from "mongodb";
import { afterAll, type TestContext } from "vitest";
import { needsVariable } from "../../testing/needs.js";
import { type ReplicaSet, startReplicaSet } from "./replica-set.js";

export type TestMongo = { set: ReplicaSet; client: MongoClient };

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
    started ??= startReplicaSet(mongod).then((set) => ({ set, client: new MongoClient(set.url("admin")) }));
    return started;
  };
}
