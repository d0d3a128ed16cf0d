import type { ClientSession, Collection, Filter } from "mongodb";
import type { DayRange } from "../../domain/day.js";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { type FactAddress, type FactKind, type Facts, factAddress } from "../../domain/fact.js";
import type { FactStore } from "../../ports/fact-store.js";
import { deliveryFrom } from "../delivery-body.js";
import type { FactDocument } from "./collections.js";
import type { Connection } from "./connection.js";
import { deliveryDocument, factDocument, factId, putDocuments } from "./fact-documents.js";
import { updateAmong } from "./update-among.js";
import { writeMarks } from "./write-marks.js";

const PAGE = 1000;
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

export function mongoFacts(connection: Connection): FactStore {
  const { run, transact, pages, deliveries, facts, fact_versions, summaries } = connection;

  async function lookUp<Kind extends FactKind>(
    kind: Kind,
    ids: string[],
    session?: ClientSession,
  ): Promise<(Facts[Kind] | null)[]> {
    const collection = (kind === "deliveries" ? deliveries : facts) as unknown as Collection<Body>;
    const parse = kind === "deliveries" ? deliveryFrom : JSON.parse;
    const found = await collection
      .find({ _id: { $in: ids } }, { session, projection: { body: 1 }, ...WHOLE })
      .toArray();
    const bodies = new Map(found.map(({ _id, body }) => [_id, body]));
    return ids.map((id) => {
      const body = bodies.get(id);
      return body === undefined ? null : (parse(body) as Facts[Kind]);
    });
  }

  return {
    update(kind, records, decide) {
      const ids = records.map((record) => factId(kind, factAddress(kind, record)));
      return transact(async (session) => {
        const stored = await lookUp(kind, ids, session);
        const absent = new Set(ids.filter((_id, index) => stored[index] === null));
        const change = decide(stored);
        if (kind === "deliveries") {
          await putDocuments(deliveries, session, (change.records as Delivery[]).map(deliveryDocument), absent);
        } else if (change.records.length > 0) {
          await fact_versions.updateOne({ _id: kind }, { $inc: { version: 1 } }, { session, upsert: true });
          const documents = change.records.map((record) => factDocument(kind, record));
          await putDocuments(facts, session, documents, absent);
        }
        await writeMarks(connection, session, change.marks);
        return change;
      });
    },
    updateAmong: updateAmong(connection),
    find(kind, scope, keys) {
      const ids = keys.map((key) => factId(kind, { scope, key }));
      return run(() => lookUp(kind, ids));
    },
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
