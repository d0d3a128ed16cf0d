import { SababuError } from "../domain/sababu-error.js";
import { readEntries } from "../gateway/audit/read-entries.js";
import { type Verification, verifyChain } from "../gateway/audit/verify-chain.js";
import type { Progress } from "../ports/progress.js";
import { type Transfer, transferStore } from "../store/transfer/transfer-store.js";
import { requireEmbeddedStore } from "./backups.js";
import { dataDirOf, mongoUrlOf, type StoreLocation } from "./open-store.js";

/** Copies the data folder's store to the database in `SABABU_MONGODB_URL`, and leaves the folder as it is. */
export async function migrateStore(
  options: StoreLocation & { progress?: Progress; signal?: AbortSignal },
): Promise<Transfer<Verification>> {
  const url = mongoUrlOf(options.env);
  if (url === null) throw new SababuError("store_url_missing", "Set SABABU_MONGODB_URL to the database to copy to.");
  const dataDir = dataDirOf(options);
  requireEmbeddedStore(dataDir);
  const { progress, signal } = options;
  return transferStore({ dataDir, url, progress, signal, verify: (audit) => verifyChain(readEntries(audit)) });
}
