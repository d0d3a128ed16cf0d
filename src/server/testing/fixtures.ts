import type { Clock } from "../../ports/clock.js";

export type TestClock = Clock & { set(time: string): void; advance(seconds: number): void };

export function testClock(start = "2026-03-09T12:00:00+03:00"): TestClock {
  let now = Date.parse(start);
  return {
    now: () => new Date(now),
    set(time) {
      now = Date.parse(time);
    },
    advance(seconds) {
      now += seconds * 1000;
    },
  };
}

/** An invented poor delivery. */
export function delivery(fields: object = {}): Record<string, unknown> {
  return {
    delivery_id: "D1",
    farmer_id: "F1",
    delivered_at: "2026-03-09T08:00:00+03:00",
    region_id: "Kericho",
    weight_kg: 12,
    primary_percentage: 55,
    ...fields,
  };
}

/** An invented `collection.poor_quality_detected`. */
export function poorQualityEvent(id: string, data: object = {}): Record<string, unknown> {
  return {
    specversion: "1.0",
    id,
    source: "collection",
    type: "collection.poor_quality_detected",
    data: {
      event_id: id,
      farmer_id: "F1",
      primary_percentage: 55,
      priority: "standard",
      timestamp: "2026-03-09T08:00:00+03:00",
      ...data,
    },
  };
}
