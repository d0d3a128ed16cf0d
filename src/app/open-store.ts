import { resolve } from "node:path";
import type { Clock } from "../ports/clock.js";
import type { Store } from "../ports/store.js";
import { openSqliteStore } from "../store/sqlite/open-sqlite-store.js";
import type { Environment } from "./foundation.js";

export type StoreLocation = { data?: string; env?: Environment };

export function dataDirOf({ data, env = process.env }: StoreLocation): string {
  return resolve(data ?? env.SABABU_DATA ?? "sababu-data");
}

/** Unset or empty means the embedded store. */
export function mongoUrlOf(env: Environment = process.env): string | null {
  return env.SABABU_MONGODB_URL?.trim() || null;
}

type StoreOptions = { dataDir: string; env: Environment; clock: Clock; checkpointTtlHours: number };

export async function openStore(options: StoreOptions): Promise<Store> {
  const url = mongoUrlOf(options.env);
  if (url === null) return openSqliteStore(options);
  const { openMongoStore } = await import("../store/mongodb/open-mongo-store.js");
  return openMongoStore({ ...options, url });
}
