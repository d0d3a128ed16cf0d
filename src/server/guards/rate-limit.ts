import type { Clock } from "../../ports/clock.js";

const MOST_BUCKETS = 10_000;

/** Gives 0 when the request may go ahead, else the seconds to wait. */
export type RateLimit = (who: string, perSecond: number, burst: number) => number;

/** A token bucket for each caller. It protects this process, so each replica has its own. */
export function rateLimit(clock: Clock): RateLimit {
  const buckets = new Map<string, { left: number; at: number }>();
  return (who, perSecond, burst) => {
    const now = clock.now().getTime();
    let bucket = buckets.get(who);
    if (!bucket) {
      if (buckets.size >= MOST_BUCKETS) buckets.delete(buckets.keys().next().value ?? "");
      bucket = { left: burst, at: now };
      buckets.set(who, bucket);
    }
    bucket.left = Math.min(burst, bucket.left + (Math.max(0, now - bucket.at) * perSecond) / 1000);
    bucket.at = now;
    if (bucket.left < 1) return Math.ceil((1 - bucket.left) / perSecond);
    bucket.left -= 1;
    return 0;
  };
}
