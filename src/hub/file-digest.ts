import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";

/** As the hub gives it: a SHA-256 for large files, Git's SHA-1 for small ones. Either may be unknown. */
export type FileFacts = { size: number | null; digest: string | null };

export async function sizeOf(path: string): Promise<number | null> {
  const found = await stat(path).catch(() => null);
  return found?.isFile() ? found.size : null;
}

export async function digestOf(path: string, hash = createHash("sha256")): Promise<string> {
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

export async function isIntact(path: string, facts: FileFacts): Promise<boolean> {
  const size = await sizeOf(path);
  if (size === null || size !== (facts.size ?? size)) return false;
  if (facts.digest === null) return true;
  const hash = facts.digest.length === 40 ? createHash("sha1").update(`blob ${size}\0`) : createHash("sha256");
  return (await digestOf(path, hash)) === facts.digest;
}
