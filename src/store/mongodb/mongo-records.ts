import { type ClientSession, type Collection, type Document, ObjectId } from "mongodb";
import { OUTBOX, type OutboxEntry } from "../../domain/outbox-entry.js";
import type { Records, Where } from "../../ports/records.js";
import { collectionName, plainName } from "../plain-name.js";
import { type Connection, untilWon } from "./connection.js";
import { putDocuments } from "./fact-documents.js";
import { isDuplicate } from "./store-error.js";
import { fromStored, type StoredJson, toStored } from "./stored-json.js";

/** `_revision` is new with each write, so that an update can tell whether another came between its read and itself. */
type RecordDocument = StoredJson & { _id: string; _revision: ObjectId };

export function recordDocument(record: { id: string }): RecordDocument {
  return { _id: record.id, ...toStored(record), _revision: new ObjectId() };
}

export function recordCollection({ database }: Connection, name: string): Collection<RecordDocument> {
  return database.collection(collectionName(name));
}

/** An entry that is there already is left alone. */
export async function insertOutbox(
  connection: Connection,
  session: ClientSession,
  entries: OutboxEntry[],
): Promise<void> {
  const writes = entries.map(recordDocument).map(({ _id, ...fields }) => ({
    updateOne: { filter: { _id }, update: { $setOnInsert: fields }, upsert: true },
  }));
  if (writes.length > 0) await recordCollection(connection, OUTBOX).bulkWrite(writes, { session });
}

/** Every value stands behind an operator of ours, so none can be taken as one. */
function select<T>(where: Where<T> = {}): Document {
  const filter: Document = {};
  for (const name of Object.keys(where)) {
    const wanted = where[name as keyof T];
    if (wanted === undefined) continue;
    const isRange = typeof wanted === "object" && wanted !== null;
    if (isRange && wanted.gte === undefined && wanted.lte === undefined) continue;
    filter[name === "id" ? "_id" : plainName(name)] = isRange
      ? { $gte: wanted.gte, $lte: wanted.lte }
      : { $eq: wanted };
  }
  return filter;
}

export function mongoRecords<T extends { id: string }>(connection: Connection, name: string): Records<T> {
  const { run, transact } = connection;
  const collection = recordCollection(connection, name);
  const find = (id: string): Promise<RecordDocument | null> => collection.findOne({ _id: { $eq: id } });

  async function insert(record: T): Promise<boolean> {
    try {
      await collection.insertOne(recordDocument(record));
      return true;
    } catch (error) {
      if (isDuplicate(error)) return false;
      throw error;
    }
  }

  async function replace({ _id, _revision }: RecordDocument, record: T): Promise<boolean> {
    return (await collection.replaceOne({ _id, _revision }, recordDocument(record))).matchedCount === 1;
  }

  return {
    async get(id) {
      const stored = await run(() => find(id));
      return stored && fromStored<T>(stored);
    },
    insert: (record) => run(() => insert(record)),
    async put(...records) {
      const documents = records.map(recordDocument);
      const [only] = documents;
      if (documents.length > 1) await transact((session) => putDocuments(collection, session, documents, new Set()));
      else if (only) await run(() => collection.replaceOne({ _id: only._id }, only, { upsert: true }));
    },
    // No transaction, so a replica that is paused here holds nobody up.
    update: (id, change) =>
      run(() =>
        untilWon<T | null>(async () => {
          const stored = await find(id);
          const changed = change(stored && fromStored<T>(stored));
          const written = !changed || (await (stored ? replace(stored, changed) : insert(changed)));
          return written ? { won: changed } : { lost: undefined };
        }),
      ),
    async list({ where, after, descending, limit } = {}) {
      // To MongoDB, a limit of 0 is no limit.
      if (limit === 0) return [];
      const beyond = after === undefined ? {} : { _id: descending ? { $lt: after } : { $gt: after } };
      const cursor = collection.find({ $and: [select(where), beyond] }, { sort: { _id: descending ? -1 : 1 }, limit });
      return (await run(() => cursor.toArray())).map((stored) => fromStored<T>(stored));
    },
    count: (where) => run(() => collection.countDocuments(select(where))),
    async remove(where) {
      // Only a single removal is tried again by the driver when the primary changes.
      const remove = typeof where.id === "string" ? "deleteOne" : "deleteMany";
      return (await run(() => collection[remove](select(where)))).deletedCount;
    },
  };
}
