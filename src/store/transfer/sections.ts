import type { Document } from "mongodb";
import type { Day } from "../../domain/day.js";
import type { Place } from "../../domain/day-summary.js";
import type { FactAddress, FactKind } from "../../domain/fact.js";
import type { FarmerKey } from "../../domain/farmer.js";
import { systemClock } from "../../ports/clock.js";
import type { FactoryDay, StaleDay } from "../../ports/ledger.js";
import { unpackedDelivery } from "../delivery-body.js";
import { analysisDocument } from "../mongodb/analysis-documents.js";
import type { MarkDocument } from "../mongodb/collections.js";
import { dayId, deliveryDocument, factId, summaryDocument } from "../mongodb/fact-documents.js";
import { auditDocument } from "../mongodb/mongo-audit.js";
import { blobDocuments } from "../mongodb/mongo-blobs.js";
import { recordDocument } from "../mongodb/mongo-records.js";
import { farmerId } from "../mongodb/write-marks.js";
import { plainName } from "../plain-name.js";
import type { StoredBody } from "../sqlite/analysis-bodies.js";
import { analysisRows } from "../sqlite/analysis-rows.js";
import type { Connection } from "../sqlite/connection.js";
import { type AuditRow, auditEntry } from "../sqlite/sqlite-audit.js";
import { dayFrom } from "../sqlite/stored-day.js";
import { summaryFrom } from "../sqlite/summary-body.js";

/** The rows of the embedded store that fill one collection. They always come in the same order. */
export type Section = {
  collection: string;
  count(): number;
  rows(): IterableIterator<object>;
  documents(row: object): Document[];
  /** Picks one document for each row, where a row makes several. */
  counted?: Document;
};

type Body = { body: string };
type MarkRow = FarmerKey & { from_day: Day; place: string } & Record<
    "due_at" | "marked_at" | "urgent" | "publish",
    number
  >;
type AnalysisRow = StoredBody & { basis: string | null; updated_at: number };

type History = { history: string | null };
type DeliveryRow = FarmerKey & History & { delivery_id: string; day: number; body: string | null };

function documentOfDelivery({ factory_id, delivery_id, farmer_id, day, body, history }: DeliveryRow): Document {
  const record =
    body === null ? null : unpackedDelivery(JSON.parse(body), delivery_id, factory_id, farmer_id, dayFrom(day));
  return deliveryDocument({ scope: factory_id, key: delivery_id, record, history });
}

/** Without its lease, since whoever held it was working on the embedded store. */
function markDocument({ factory_id, farmer_id, from_day, due_at, marked_at, place, ...flags }: MarkRow): MarkDocument {
  return {
    ...{ _id: farmerId({ factory_id, farmer_id }), factory_id, farmer_id, from: from_day, due_at, marked_at, place },
    ...{ urgent: flags.urgent === 1, publish: flags.publish === 1, lease_until: 0, version: 1 },
  };
}

/** `begun` names collections that an earlier run copied to, which may since have been emptied here. */
export function sectionsOf(source: Connection, begun: string[]): Section[] {
  const { parse } = analysisRows(source, systemClock);

  function section<Row>(collection: string, from: string, order: string, convert: (row: Row) => Document): Section {
    return {
      collection,
      count: () => source.column<number>(`SELECT count(*) FROM ${from}`).get() ?? 0,
      rows: () => source.sql<object>(`SELECT * FROM ${from} ORDER BY ${order}`).iterate(),
      documents: (row) => [convert(row as Row)].flat(),
    };
  }

  const own = [
    section("deliveries", "deliveries CROSS JOIN factories ON number = factory", "sequence", documentOfDelivery),
    section<Body & FactAddress & { kind: FactKind } & History>(
      "facts",
      "facts",
      "kind, scope, key",
      ({ history, ...row }) => {
        return { _id: factId(row.kind, row), ...row, ...(history !== null && { history }) };
      },
    ),
    section<{ kind: string; version: number }>("fact_versions", "fact_versions", "kind", ({ kind, version }) => {
      return { _id: kind, version };
    }),
    section<StaleDay & { summarised: number }>("days", "days", "factory_id, day", (row) => {
      return { _id: dayId(row.factory_id, row.day), ...row, stale: row.version > row.summarised };
    }),
    section<Body & Place & FactoryDay>("summaries", "summaries", "factory_id, kind, id, day", (row) =>
      summaryDocument(row, row.day, summaryFrom(row.day, row.body)),
    ),
    section<{ factory_id: string; from_day: Day; token: string }>("reviews", "reviews", "factory_id", (row) => {
      return { _id: row.factory_id, from: row.from_day, token: row.token };
    }),
    section("marks", "marks", "factory_id, farmer_id", markDocument),
    section<AnalysisRow>("analyses", "analyses JOIN analysis_bodies USING (sequence)", "sequence", (row) =>
      analysisDocument(parse(row), row),
    ),
    section<AuditRow>("audit", "audit", "sequence", (row) => auditDocument(auditEntry(row))),
    {
      ...section<{ key: string; bytes: Buffer }>("blobs", "blobs", "key", (row) => blobDocuments(row.key, row.bytes)),
      counted: { part: 0 },
    },
  ];

  const named = new Set([...source.column("SELECT DISTINCT collection FROM records").all(), ...begun]);
  for (const { collection } of own) named.delete(collection);
  const records = [...named].sort().map((name) => {
    const from = `records WHERE collection = '${plainName(name)}'`;
    return section<Body>(name, from, "id", ({ body }) => recordDocument(JSON.parse(body)));
  });
  return [...own, ...records];
}
