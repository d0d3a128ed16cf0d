import type { Clock } from "../ports/clock.js";
import type { Store } from "../ports/store.js";
import { openSqliteStore } from "../store/sqlite/open-sqlite-store.js";
import type { Environment } from "./foundation.js";

export function openStore(options: { dataDir: string; env: Environment; clock: Clock }): Promise<Store> {
  return openSqliteStore(options);
}
