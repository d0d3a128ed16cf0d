import { existsSync } from "node:fs";
import { join } from "node:path";
import { SababuError } from "../domain/sababu-error.js";
import { restoreStore, STORE_FILE } from "../store/sqlite/backup.js";
import { dataDirOf, mongoUrlOf, type StoreLocation } from "./open-store.js";

/** Opening a mistyped folder would make an empty store, and a copy of that would look like success. */
export function requireEmbeddedStore(dataDir: string): void {
  if (existsSync(join(dataDir, STORE_FILE))) return;
  const message = `${dataDir} holds no store. Name the data folder with --data.`;
  throw new SababuError("store_missing", message, { kind: "not_found" });
}

export function requireStore(options: StoreLocation): void {
  if (mongoUrlOf(options.env) === null) requireEmbeddedStore(dataDirOf(options));
}

/** Gives the data folder, which must hold no store yet. */
export async function restoreBackup(file: string, options: StoreLocation = {}): Promise<string> {
  if (mongoUrlOf(options.env) !== null) {
    const message =
      "A backup file cannot be restored into MongoDB directly. Restore it with SABABU_MONGODB_URL unset, then run `sababu migrate`.";
    throw new SababuError("backup_unsupported", message);
  }
  const dataDir = dataDirOf(options);
  await restoreStore(file, dataDir);
  return dataDir;
}
