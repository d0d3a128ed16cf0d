import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { SababuError } from "../../domain/sababu-error.js";
import type { Clock } from "../../ports/clock.js";
import type { Store } from "../../ports/store.js";
import { joinedSeason } from "../joined-season.js";
import { type Connection, connect } from "./connection.js";
import { migrate } from "./migrations.js";
import { mongoAnalyses } from "./mongo-analyses.js";
import { mongoAudit } from "./mongo-audit.js";
import { mongoBlobs } from "./mongo-blobs.js";
import { mongoFacts } from "./mongo-facts.js";
import { mongoLedger } from "./mongo-ledger.js";
import { mongoRecords } from "./mongo-records.js";

export type MongoStoreOptions = { url: string; clock: Clock; checkpointTtlHours: number };

async function requireWhole({ run, sababu_schema, name }: Connection): Promise<void> {
  const schema = await run(() => sababu_schema.findOne({ _id: "schema" }));
  if (!schema?.transfer) return;
  const message = `${name} holds only part of a store. Run \`sababu migrate\` again to finish copying it.`;
  throw new SababuError("store_incomplete", message, { kind: "unavailable" });
}

export async function openMongoStore({ url, clock, checkpointTtlHours }: MongoStoreOptions): Promise<Store> {
  const connection = await connect(url);
  try {
    await migrate(connection);
    await requireWhole(connection);
  } catch (error) {
    await connection.close();
    throw error;
  }
  const facts = mongoFacts(connection);
  let saver: Promise<BaseCheckpointSaver> | undefined;

  return {
    facts,
    season: joinedSeason(facts),
    ledger: mongoLedger(connection, clock),
    analyses: mongoAnalyses(connection, clock),
    audit: mongoAudit(connection),
    blobs: mongoBlobs(connection),
    records: (collection) => mongoRecords(connection, collection),
    checkpointer() {
      saver ??= import("./open-checkpointer.js")
        .then(({ openCheckpointer }) => openCheckpointer(connection, checkpointTtlHours))
        .catch((error: unknown) => {
          saver = undefined;
          throw error;
        });
      return saver;
    },
    ping: async () => void (await connection.run(() => connection.sababu_schema.findOne({ _id: "schema" }))),
    // The server's files and its oplog are out of a client's reach.
    async scrub() {},
    async backup() {
      const message = "A store in MongoDB is backed up with MongoDB's own tools, such as mongodump --oplog.";
      throw new SababuError("backup_unsupported", message);
    },
    close: () => connection.close(),
  };
}
