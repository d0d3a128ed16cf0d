import { existsSync } from "node:fs";
import { join } from "node:path";
import { SababuError } from "../domain/sababu-error.js";
import { restoreStore, STORE_FILE } from "../store/sqlite/backup.js";
import { dataDirOf, type StoreLocation } from "./open-store.js";

/** Opening a mistyped folder would make an empty store, and a backup of that would look like success. */
export function requireStore(options: StoreLocation): void {
  const dataDir = dataDirOf(options);
  if ((options.env ?? process.env).SABABU_MONGODB_URL || existsSync(join(dataDir, STORE_FILE))) return;
  const message = `${dataDir} holds no store. Name the data folder with --data.`;
  throw new SababuError("store_missing", message, { kind: "not_found" });
}

/** Gives the data folder, which must hold no store yet. */
export async function restoreBackup(file: string, options: StoreLocation = {}): Promise<string> {
  const dataDir = dataDirOf(options);
  await restoreStore(file, dataDir);
  return dataDir;
}
