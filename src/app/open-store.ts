import type { Clock } from "../ports/clock.js";
import type { Store } from "../ports/store.js";
import type { Environment } from "./foundation.js";

export async function openStore(_options: { dataDir: string; env: Environment; clock: Clock }): Promise<Store> {
  throw new Error("The store is not built yet");
}
