import { Cron } from "croner";

/** The first time that the pattern names after `after`. An hour that the clocks repeat counts once. */
export function nextTick(pattern: string, timezone: string, after: Date): Date | null {
  const cron = new Cron(pattern, { timezone });
  let next = cron.nextRun(after);
  while (next !== null && next <= after) next = cron.nextRun(next);
  return next;
}
