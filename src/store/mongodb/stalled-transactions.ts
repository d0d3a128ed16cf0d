import { type Document, type MongoClient, ReadConcern } from "mongodb";

/** With one look a second, about how long a dead replica holds the others up. */
const LOOKS_UNCHANGED = 4;

type IdleSession = { lsid: { id: unknown }; transaction: { parameters: Document; timeActiveMicros: number } };

/**
 * A replica that is paused or killed within a transaction keeps its records locked, and MongoDB would wait a minute
 * or more. Each call takes one look, and ends this store's transactions that have not moved for several. That is
 * always safe: nothing of one is stored, and its owner, if it wakes, runs it again.
 */
export function stalledTransactionEnder(client: MongoClient): () => Promise<void> {
  const admin = client.db("admin", { readConcern: new ReadConcern("local") });
  let looks = new Map<string, number>();
  return async () => {
    const idle = await admin
      .aggregate<IdleSession>([
        { $currentOp: { idleSessions: true, localOps: true } },
        { $match: { type: "idleSession", appName: client.options.appName, transaction: { $exists: true } } },
      ])
      .toArray();
    const before = looks;
    looks = new Map();
    for (const { lsid, transaction } of idle) {
      const state = `${lsid.id} ${transaction.parameters.txnNumber} ${transaction.timeActiveMicros}`;
      const count = (before.get(state) ?? 0) + 1;
      looks.set(state, count);
      if (count >= LOOKS_UNCHANGED) await admin.command({ killSessions: [{ id: lsid.id }] });
    }
  };
}
