import { randomUUID } from "node:crypto";
import type { ClientSession } from "mongodb";
import { pairKey } from "../../domain/fact.js";
import type { FarmerKey } from "../../domain/farmer.js";
import type { Marks } from "../../ports/ledger.js";
import type { Connection } from "./connection.js";

export const farmerId = ({ factory_id, farmer_id }: FarmerKey): string => pairKey(factory_id, farmer_id);

export async function writeMarks(
  connection: Connection,
  session: ClientSession,
  { farmers = [], days = [], reviews = [] }: Marks,
): Promise<void> {
  const farmerWrites = farmers.map(({ factory_id, farmer_id, from, due_at, marked_at, urgent, publish, place }) => ({
    updateOne: {
      filter: { _id: farmerId({ factory_id, farmer_id }) },
      update: {
        $min: { from, due_at, marked_at, marked_again: marked_at },
        $max: { urgent, publish },
        $set: { place },
        $setOnInsert: { factory_id, farmer_id, lease_until: 0 },
        // An update that changes nothing locks nothing, and the farmer could be finished before these facts show.
        $inc: { version: 1 },
      },
      upsert: true,
    },
  }));
  if (farmers.length > 0) await connection.marks.bulkWrite(farmerWrites, { session });

  // Only added to, since every replica would otherwise contend for today's one document. `staleDays` gathers them.
  const dayMarks = new Map(days.map(({ factory_id, day }) => [day + factory_id, { factory_id, day }]));
  if (days.length > 0) await connection.day_marks.insertMany([...dayMarks.values()], { session });

  const reviewWrites = reviews.map(({ factory_id, from }) => ({
    updateOne: { filter: { _id: factory_id }, update: { $min: { from }, $set: { token: randomUUID() } }, upsert: true },
  }));
  if (reviews.length > 0) await connection.reviews.bulkWrite(reviewWrites, { session });
}
