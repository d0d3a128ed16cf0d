import { createHash, type Hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Document } from "mongodb";
import { SababuError } from "../../domain/sababu-error.js";
import type { Progress } from "../../ports/progress.js";
import type { Copied } from "../mongodb/collections.js";
import type { Connection } from "../mongodb/connection.js";
import type { Section } from "./sections.js";

const PAGE_ROWS = 1000;
const PAGE_BYTES = 4 * 1024 * 1024;

export type Copy = { target: Connection; run: string; progress?: Progress; signal?: AbortSignal };

/** Gives about how large the row is. */
function digestRow(hash: Hash, row: object): number {
  let bytes = 0;
  for (const cell of Object.values(row)) {
    const content = Buffer.isBuffer(cell) ? cell : JSON.stringify(cell);
    hash.update(`${content.length} `).update(content);
    bytes += content.length;
  }
  return bytes;
}

/** Reads past the rows that an earlier run copied, and says whether they are still the same. */
async function skip(rows: Iterator<object>, hash: Hash, earlier: Copied, signal?: AbortSignal): Promise<boolean> {
  for (let count = 1; count <= earlier.rows; count++) {
    const { done, value } = rows.next();
    if (done) return false;
    digestRow(hash, value);
    if (count % PAGE_ROWS === 0) await nextTurn(undefined, { signal });
  }
  return hash.copy().digest("hex") === earlier.digest;
}

/** Each page is stored together with the note of how far the copy has got, so it can stop anywhere. */
function save({ target, run }: Copy, collection: string, documents: Document[], copied: Copied): Promise<void> {
  return target.transact(async (session) => {
    const note = { $set: { [`transfer.copied.${collection}`]: copied } };
    const { matchedCount } = await target.sababu_schema.updateOne({ "transfer.run": run }, note, { session });
    if (matchedCount === 0) {
      const message = `Another \`sababu migrate\` has taken over the copy to ${target.name}.`;
      throw new SababuError("migration_taken_over", message, { kind: "conflict" });
    }
    if (documents.length > 0) await target.database.collection(collection).insertMany(documents, { session });
  });
}

/** Goes on from where an earlier run stopped, or begins again if those rows have changed. Gives how many it wrote. */
export async function copySection(copy: Copy, section: Section, earlier: Copied | undefined): Promise<number> {
  const { target, progress, signal } = copy;
  const { collection } = section;
  const total = section.count();
  let hash = createHash("sha256");
  let rows = section.rows();
  try {
    const resumed = earlier !== undefined && (await skip(rows, hash, earlier, signal));
    if (!resumed) {
      rows.return?.();
      [hash, rows] = [createHash("sha256"), section.rows()];
      // No digest matches this note, so a run that is stopped while emptying is followed by one that empties again.
      await save(copy, collection, [], { rows: 0, digest: "" });
      await target.run(() => target.database.collection(collection).deleteMany());
    }
    const skipped = resumed ? earlier.rows : 0;
    let count = skipped;
    let page: Document[] = [];
    let bytes = 0;
    for (const row of rows) {
      bytes += digestRow(hash, row);
      page.push(...section.documents(row));
      if (++count < total && page.length < PAGE_ROWS && bytes < PAGE_BYTES) continue;
      signal?.throwIfAborted();
      await save(copy, collection, page, { rows: count, digest: hash.copy().digest("hex") });
      [page, bytes] = [[], 0];
      progress?.step(`Copying ${collection}`, count, total);
    }
    return count - skipped;
  } finally {
    rows.return?.();
  }
}
