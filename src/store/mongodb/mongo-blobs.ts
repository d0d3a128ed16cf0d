import { Binary } from "mongodb";
import { pairKey } from "../../domain/fact.js";
import type { Blobs } from "../../ports/records.js";
import type { BlobDocument } from "./collections.js";
import type { Connection } from "./connection.js";

const PART_BYTES = 4 * 1024 * 1024;

/** A part's id ends in its number, and a colon sorts just after the digits. */
const partsOf = (key: string) => ({ _id: { $gte: pairKey(key, "0"), $lt: pairKey(key, ":") } });

export function blobDocuments(key: string, bytes: Uint8Array): BlobDocument[] {
  const parts = Math.max(1, Math.ceil(bytes.length / PART_BYTES));
  return Array.from({ length: parts }, (_, part) => ({
    _id: pairKey(key, String(part)),
    part,
    parts,
    bytes: new Binary(bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES)),
  }));
}

/** Not GridFS, which cannot replace a file atomically, and after a crash keeps pieces of a photo that nothing erases. */
export function mongoBlobs({ run, transact, blobs }: Connection): Blobs {
  return {
    async get(key) {
      const first = await run(() => blobs.findOne({ _id: pairKey(key, "0") }));
      if (!first) return null;
      const parts =
        first.parts === 1 ? [first] : await transact((session) => blobs.find(partsOf(key), { session }).toArray());
      const inOrder = parts.sort((one, other) => one.part - other.part).map(({ bytes }) => bytes.value());
      // In memory of its own, since a reader may view it as 32-bit numbers.
      const whole = Buffer.alloc(inOrder.reduce((sum, bytes) => sum + bytes.length, 0));
      for (const [part, bytes] of inOrder.entries()) whole.set(bytes, part * PART_BYTES);
      return parts.length > 0 ? whole : null;
    },
    put: (key, bytes) =>
      transact(async (session) => {
        await blobs.deleteMany(partsOf(key), { session });
        await blobs.insertMany(blobDocuments(key, bytes), { session });
      }),
    remove: (key) => transact(async (session) => void (await blobs.deleteMany(partsOf(key), { session }))),
  };
}
