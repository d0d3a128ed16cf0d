import { resolve } from "node:path";
import type { Clock } from "../ports/clock.js";
import type { Store } from "../ports/store.js";
import { openSqliteStore } from "../store/sqlite/open-sqlite-store.js";
import type { Environment } from "./foundation.js";

export type StoreLocation = { data?: string; env?: Environment };

export function dataDirOf({ data, env = process.env }: StoreLocation): string {
  return resolve(data ?? env.SABABU_DATA ?? "sababu-data");
}

export function openStore(options: { dataDir: string; env: Environment; clock: Clock }): Promise<Store> {
  return openSqliteStore(options);
}
