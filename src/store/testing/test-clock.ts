import type { Clock } from "../../ports/clock.js";

export type TestClock = Clock & { advance(ms: number): void };

export function testClock(start = "2024-06-01T00:00:00Z"): TestClock {
  let now = Date.parse(start);
  return {
    now: () => new Date(now),
    advance(ms) {
      now += ms;
    },
  };
}
