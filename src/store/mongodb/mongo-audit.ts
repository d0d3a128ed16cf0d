import type { ClientSession, Document } from "mongodb";
import { isObject, type JsonObject } from "../../domain/json.js";
import type { AuditEntry, AuditHead, AuditStore } from "../../ports/audit-store.js";
import { plainName } from "../plain-name.js";
import type { AuditDocument } from "./collections.js";
import type { Connection } from "./connection.js";
import { toStored } from "./stored-json.js";

export function auditDocument({ sequence, previous_hash, hash, timestamp, body }: AuditEntry): AuditDocument {
  return { _id: sequence, previous_hash, hash, timestamp, body: toStored(body) };
}

/** An entry that was tampered with must still be listed, as it now stands, so that verifying can name it. */
function bodyOf(stored: unknown): JsonObject {
  if (!isObject(stored)) return { unreadable: String(stored) };
  if (typeof stored._json !== "string") return stored as JsonObject;
  try {
    return JSON.parse(stored._json) as JsonObject;
  } catch {
    return { unreadable: stored._json };
  }
}

/** The sequence number is the `_id`, so of two replicas that build on one head only one can succeed. */
export function mongoAudit({ run, transact, audit }: Connection): AuditStore {
  let lastFound: { since: string; first: number } | undefined;

  async function head(session?: ClientSession): Promise<AuditHead | null> {
    const last = await audit.findOne({}, { session, sort: { _id: -1 }, projection: { hash: 1 } });
    return last && { sequence: last._id, hash: last.hash };
  }

  /** Spares reading the log from its start. Replicas' clocks differ, so the earliest time need not come first. */
  async function firstSince(since: string): Promise<number | undefined> {
    // Once there is a first, it stays the first, so later pages need not look again.
    if (lastFound?.since === since) return lastFound.first;
    const pipeline = [{ $match: { timestamp: { $gte: since } } }, { $group: { _id: null, first: { $min: "$_id" } } }];
    const [found] = await audit.aggregate<{ first: number }>(pipeline, { hint: "by_time" }).toArray();
    if (found) lastFound = { since, first: found.first };
    return found?.first;
  }

  return {
    // In one transaction even for one entry: a head that a change of primary rolls back must take its heir along.
    append: (seal) =>
      transact(async (session) => {
        const entries = seal(await head(session));
        if (entries.length > 0) await audit.insertMany(entries.map(auditDocument), { session });
        return entries;
      }),
    head: () => run(() => head()),
    list: ({ after, descending, limit, since, hash, where = {} } = {}) =>
      run(async () => {
        if (limit === 0) return [];
        const tests: Document[] = [{}];
        for (const [name, value] of Object.entries(where)) tests.push({ [`body.${plainName(name)}`]: { $eq: value } });
        if (hash !== undefined) tests.push({ hash: { $eq: hash } });
        if (after !== undefined) tests.push({ _id: descending ? { $lt: after } : { $gt: after } });
        if (since !== undefined) tests.push({ timestamp: { $gte: since } });
        if (since !== undefined && (descending || !after)) {
          const first = await firstSince(since);
          if (first === undefined) return [];
          tests.push({ _id: { $gte: first } });
        }
        const found = await audit.find({ $and: tests }, { sort: { _id: descending ? -1 : 1 }, limit }).toArray();
        return found.map(({ _id, previous_hash, hash, timestamp, body }) => {
          return { sequence: _id, previous_hash, hash, timestamp, body: bodyOf(body) };
        });
      }),
  };
}
