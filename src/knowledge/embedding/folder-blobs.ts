import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Blobs } from "../../ports/records.js";

/** Blobs that can be made again, in the cache folder. Where that is read-only they last as long as the process. */
export function folderBlobs(folder: string): Blobs {
  const unwritten = new Map<string, Uint8Array>();
  return {
    get: async (key) => unwritten.get(key) ?? readFile(join(folder, key)).catch(() => null),
    async put(key, bytes) {
      const path = join(folder, key);
      const draft = `${path}.${randomUUID()}.part`;
      try {
        await mkdir(dirname(path), { recursive: true });
        await writeFile(draft, bytes, { flush: true });
        await rename(draft, path);
      } catch {
        unwritten.set(key, bytes);
      }
    },
    async remove(key) {
      unwritten.delete(key);
      await rm(join(folder, key), { force: true });
    },
  };
}
