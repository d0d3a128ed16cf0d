import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { MongoDBSaver } from "@langchain/langgraph-checkpoint-mongodb";
import type { AnyBulkWriteOperation } from "mongodb";
import type { Connection } from "./connection.js";

const CHECKPOINTS = "workflow_checkpoints";
const CHECKPOINT_WRITES = "workflow_checkpoint_writes";
const INDEX_OPTIONS_CONFLICT = 85;
const EXPIRY_INDEX = "upserted_at_1";

/** LangGraph's own saver, failing as quickly and as clearly as the rest of the store. */
export async function openCheckpointer(connection: Connection, ttlHours: number): Promise<BaseCheckpointSaver> {
  const { client, database, run, transact } = connection;

  class Saver extends MongoDBSaver {
    override getTuple(...given: Parameters<MongoDBSaver["getTuple"]>) {
      return run(() => super.getTuple(...given));
    }
    override put(...given: Parameters<MongoDBSaver["put"]>) {
      return run(() => super.put(...given));
    }
    // LangGraph takes a step with any write stored for finished, so a failover must not leave only some of them.
    // Its saver has no way to name a session, and is lent a database whose one call here carries it.
    override putWrites(...given: Parameters<MongoDBSaver["putWrites"]>) {
      return transact((session) => {
        const collection = (name: string) => ({
          bulkWrite: (writes: AnyBulkWriteOperation[]) => database.collection(name).bulkWrite(writes, { session }),
        });
        return super.putWrites.apply(Object.create(this, { db: { value: { collection } } }), given);
      });
    }
    override deleteThread(thread: string) {
      return run(() => super.deleteThread(thread));
    }
  }

  const saver = new Saver({
    client,
    dbName: database.databaseName,
    checkpointCollectionName: CHECKPOINTS,
    checkpointWritesCollectionName: CHECKPOINT_WRITES,
    ttl: Math.ceil(ttlHours * 3600),
  });
  await run(async () => {
    let errors = await saver.setup();
    // The time to live was changed. Altering the index in place would need more than the readWrite role.
    if (errors.some((error) => "code" in error && error.code === INDEX_OPTIONS_CONFLICT)) {
      const names = [CHECKPOINTS, CHECKPOINT_WRITES];
      await Promise.allSettled(names.map((name) => database.collection(name).dropIndex(EXPIRY_INDEX)));
      errors = await saver.setup();
    }
    if (errors.length > 0) throw errors[0];
  });
  return saver;
}
