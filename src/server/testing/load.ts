const FARMERS = 20_000;
const REGIONS = 8;
const CRITICAL_ONE_IN = 10;
const MORNING = Date.parse("2026-03-09T06:00:00+03:00");

/** The nth invented event of a day at one factory. Every one is poor, and one in ten is critical. */
export function inventedEvent(n: number, farmers: number = FARMERS): { id: string } & Record<string, unknown> {
  const id = `event-${n}`;
  const farmer = (n * 7919) % farmers;
  return {
    specversion: "1.0",
    id,
    source: "benchmark",
    type: "collection.poor_quality_detected",
    data: {
      event_id: id,
      farmer_id: `F${farmer}`,
      region_id: `R${farmer % REGIONS}`,
      collection_point_id: `P${farmer % (REGIONS * 10)}`,
      primary_percentage: 45 + (n % 23),
      priority: Math.floor(n / 3) % CRITICAL_ONE_IN === 0 ? "critical" : "standard",
      timestamp: new Date(MORNING + n * 1000).toISOString(),
    },
  };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export function describeTimes(ms: number[]): string {
  const at = (share: number): string => `${percentile(ms, share).toFixed(1)} ms`;
  return `median ${at(0.5)}, p99 ${at(0.99)}, slowest ${at(1)}`;
}

/** How many of the events are in no diagnosis, and how many are in more than one. */
export function account(events: string[], diagnoses: { source_events: string[] }[]): { lost: number; doubled: number } {
  const times = new Map<string, number>();
  for (const id of diagnoses.flatMap((each) => each.source_events)) times.set(id, (times.get(id) ?? 0) + 1);
  return {
    lost: events.filter((id) => !times.has(id)).length,
    doubled: [...times.values()].filter((count) => count > 1).length,
  };
}
