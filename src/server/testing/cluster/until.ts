import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 150_000;

export async function until(what: string, holds: () => boolean | Promise<boolean>, everyMs = 25): Promise<void> {
  for (const end = performance.now() + PATIENCE_MS; !(await holds()); await sleep(everyMs)) {
    if (performance.now() > end) throw new Error(`Gave up waiting until ${what}`);
  }
}
