import type { ClientSession, Filter } from "mongodb";
import type { DayRange } from "../../domain/day.js";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { familyOf } from "../../domain/delivery-family.js";
import type { FactAddress, FactKind, Facts } from "../../domain/fact.js";
import type { FactEntry, FactLookup, FactStore } from "../../ports/fact-store.js";
import { deliveryFrom } from "../delivery-body.js";
import { recordAccess } from "../record-access.js";
import type { FactDocument } from "./collections.js";
import type { Connection } from "./connection.js";
import {
  deliveryAddress,
  deliveryDocument,
  deliveryEntry,
  entriesOf,
  factDocument,
  factId,
  putDocuments,
} from "./fact-documents.js";
import { updateAmong } from "./update-among.js";
import { writeJournal } from "./write-journal.js";
import { writeMarks } from "./write-marks.js";

const PAGE = 1000;
// A transaction slows as it grows, and the server ends it after a minute.
const BULK_BATCH = 5000;
/** The server's first batch is otherwise 101 documents, and the rest cost a second trip. */
const WHOLE = { batchSize: 100_000 };
const BODY = { projection: { _id: 0, body: 1 } };

type Body = { _id: string; body: string };

const between = ({ from, to }: DayRange): { $gte: string; $lte: string } => ({ $gte: from, $lte: to });

async function* deliveryPages(pages: AsyncIterable<{ body: string }[]>): AsyncIterable<Delivery[]> {
  for await (const page of pages) yield page.map(({ body }) => deliveryFrom(body));
}

function beyond(last: FactAddress | undefined, scope: string | undefined): Filter<FactDocument>[] {
  if (!last) return [];
  const inScope = { key: { $gt: last.key } };
  return [scope === undefined ? { $or: [{ scope: last.scope, ...inScope }, { scope: { $gt: last.scope } }] } : inScope];
}

/** The ids about to be written that were looked for and not found. */
function absentAmong(
  kind: FactKind,
  { addresses, families = [] }: FactLookup,
  written: FactAddress[],
  found: Map<string, unknown>,
): Set<string> {
  const sought = new Set([...addresses, ...families].map((address) => factId(kind, address)));
  const absent = new Set<string>();
  for (const { scope, key } of written) {
    const id = factId(kind, { scope, key });
    const family = factId(kind, { scope, key: familyOf(key) ?? key });
    if (!found.has(id) && (sought.has(id) || sought.has(family))) absent.add(id);
  }
  return absent;
}

export function mongoFacts(connection: Connection): FactStore {
  const { run, transact, pages, deliveries, facts, fact_versions, summaries } = connection;

  async function lookUp<Kind extends FactKind>(
    kind: Kind,
    { addresses, families = [] }: FactLookup,
    session?: ClientSession,
  ): Promise<FactEntry<Facts[Kind]>[]> {
    const options = { session, ...WHOLE };
    const byId = { _id: { $in: addresses.map((address) => factId(kind, address)) } };
    if (kind !== "deliveries") {
      const found = await facts.find(byId, options).toArray();
      return found.map(({ scope, key, body, history = null }) => ({ scope, key, record: JSON.parse(body), history }));
    }
    const byFamily = { family: { $in: families.map((family) => factId(kind, family)) } };
    const found = await deliveries.find(families.length > 0 ? { $or: [byId, byFamily] } : byId, options).toArray();
    return found.map(deliveryEntry) as FactEntry<Facts[Kind]>[];
  }

  async function write(
    session: ClientSession,
    kind: FactKind,
    entries: FactEntry<object>[],
    absent: Set<string>,
  ): Promise<void> {
    const isGone = ({ record, history }: FactEntry<object>): boolean => record === null && history === null;
    const kept = entries.filter((entry) => !isGone(entry));
    const gone = { _id: { $in: entries.filter(isGone).map((entry) => factId(kind, entry)) } };
    if (kind === "deliveries") {
      await putDocuments(deliveries, session, (kept as FactEntry<Delivery>[]).map(deliveryDocument), absent);
    } else if (entries.length > 0) {
      await fact_versions.updateOne({ _id: kind }, { $inc: { version: 1 } }, { session, upsert: true });
      await putDocuments(
        facts,
        session,
        kept.map((entry) => factDocument(kind, entry)),
        absent,
      );
    }
    if (kept.length < entries.length) await (kind === "deliveries" ? deliveries : facts).deleteMany(gone, { session });
  }

  const entries: FactStore["entries"] = (kind, lookup) => run(() => lookUp(kind, lookup));
  const revise: FactStore["revise"] = (kind, lookup, decide) =>
    transact(async (session) => {
      const found = await lookUp(kind, lookup, session);
      const histories = new Map(found.map((entry) => [factId(kind, entry), entry.history]));
      const change = decide(found);
      const written = entriesOf(kind, change, (id) => histories.get(id));
      await write(session, kind, written, absentAmong(kind, lookup, written, histories));
      await writeJournal(connection, session, change.journal ?? []);
      await writeMarks(connection, session, change.marks);
      return change;
    });

  return {
    bulkBatch: BULK_BATCH,
    entries,
    revise,
    ...recordAccess({ entries, revise }),
    async *restated(kind) {
      const options = { projection: { body: 0, history: 0 }, batchSize: PAGE };
      if (kind === "deliveries") {
        for await (const page of pages(deliveries.find({ history: /,/ }, options))) yield page.map(deliveryAddress);
      } else yield* pages(facts.find({ kind, history: /,/ }, options));
    },
    updateAmong: updateAmong(connection),
    farmerIds: (factory_id) => run(() => deliveries.distinct("farmer_id", { factory_id, farmer_id: { $gt: "" } })),
    factories: () => run(() => deliveries.distinct("factory_id", { farmer_id: { $gt: "" } })),
    any: async (kind, scope) => (await run(() => facts.findOne({ kind, scope }, { projection: { _id: 1 } }))) !== null,
    version: async (kind) => (await run(() => fact_versions.findOne({ _id: kind })))?.version ?? 0,
    // No cursor stays open between pages, since the reader may be slow.
    async *scan(kind, { scope, from = "", to, after }) {
      for (let last = after; ; ) {
        const filter = { $and: [{ kind, scope, key: { $gte: from, $lte: to } }, ...beyond(last, scope)] };
        const options = { sort: { scope: 1, key: 1 }, limit: PAGE, hint: "by_address", ...WHOLE } as const;
        const page = await run(() => facts.find(filter, options).toArray());
        if (page.length > 0) yield page.map(({ body }) => JSON.parse(body));
        if (page.length < PAGE) return;
        last = page.at(-1);
      }
    },
    async deliveriesOf({ factory_id, farmer_id }, range) {
      const filter = { factory_id, farmer_id, day: between(range) };
      const found = await run(() => deliveries.find(filter, { ...BODY, ...WHOLE, hint: "by_farmer" }).toArray());
      return found.map(({ body }) => deliveryFrom(body));
    },
    deliveriesOn: (factory_id, day) =>
      deliveryPages(pages(deliveries.find({ day, factory_id }, { ...BODY, batchSize: PAGE, hint: "by_day" }))),
    lastDeliveries(range, factory_id) {
      const pipeline = [
        { $match: { day: between(range), factory_id } },
        // A body starts with its time, so the greatest is the last.
        { $group: { _id: ["$factory_id", "$farmer_id"], body: { $max: "$body" } } },
      ];
      const options = { batchSize: PAGE, allowDiskUse: true, hint: "by_day" };
      return deliveryPages(pages(deliveries.aggregate<Body>(pipeline, options)));
    },
    async summaries({ factory_id, kind, id }, range) {
      const filter = { factory_id, kind, id, day: between(range) };
      const found = await run(() => summaries.find(filter, { ...BODY, ...WHOLE, sort: { day: 1 } }).toArray());
      return found.map(({ body }) => JSON.parse(body) as DaySummary);
    },
    async places(factory_id) {
      const place = { factory_id: "$factory_id", kind: "$kind", id: "$id" };
      const pipeline = [
        { $match: { factory_id } },
        { $group: { _id: place, from: { $min: "$day" }, to: { $max: "$day" } } },
        { $sort: { _id: 1 } },
      ];
      const cursor = summaries.aggregate<{ _id: Place } & DayRange>(pipeline, { hint: "by_place", ...WHOLE });
      return (await run(() => cursor.toArray())).map(({ _id, from, to }) => ({ ..._id, from, to }));
    },
  };
}
