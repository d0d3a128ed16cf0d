import type { AnyBulkWriteOperation, ClientSession, Collection } from "mongodb";
import { type Day, dayOf } from "../../domain/day.js";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { type FactAddress, type FactKind, type Facts, factAddress, pairKey } from "../../domain/fact.js";
import { deliveryBody } from "../delivery-body.js";
import type { DeliveryDocument, FactDocument, SummaryDocument } from "./collections.js";

export function factId(kind: FactKind, { scope, key }: FactAddress): string {
  return kind === "deliveries" ? pairKey(scope, key) : `${kind} ${pairKey(scope, key)}`;
}

export const deliveryId = (delivery: Delivery): string => factId("deliveries", factAddress("deliveries", delivery));

export const dayId = (factory_id: string, day: Day): string => pairKey(factory_id, day);

export function deliveryDocument(delivery: Delivery): DeliveryDocument {
  const { factory_id, farmer_id, delivered_at } = delivery;
  return { _id: deliveryId(delivery), factory_id, farmer_id, day: dayOf(delivered_at), body: deliveryBody(delivery) };
}

export function factDocument<Kind extends FactKind>(kind: Kind, record: Facts[Kind]): FactDocument {
  const address = factAddress(kind, record);
  return { _id: factId(kind, address), kind, ...address, body: JSON.stringify(record) };
}

/** A day's summaries share the start of their ids, so they are replaced without an index of their own. */
export function summaryDocument({ factory_id, kind, id }: Place, day: Day, summary: DaySummary): SummaryDocument {
  return { _id: `${dayId(factory_id, day)} ${kind} ${id}`, factory_id, kind, id, day, body: JSON.stringify(summary) };
}

/** Of two with one id, the later stands. `absent` ids are inserted, which takes half the time of an upsert. */
export async function putDocuments<T extends { _id: string | number }>(
  collection: Collection<T>,
  session: ClientSession,
  documents: T[],
  absent: ReadonlySet<T["_id"]>,
): Promise<void> {
  const writes = [...new Map(documents.map((each) => [each._id, each])).values()].map((document) =>
    absent.has(document._id)
      ? { insertOne: { document } }
      : { replaceOne: { filter: { _id: document._id }, replacement: document, upsert: true } },
  );
  if (writes.length > 0) await collection.bulkWrite(writes as AnyBulkWriteOperation<T>[], { session, ordered: false });
}
