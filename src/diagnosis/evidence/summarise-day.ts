import type { Day } from "../../domain/day.js";
import { type DaySummary, MEASURES, type Measure, type Place, type Spread } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import {
  broughtKg,
  deductedPercentage,
  type GradingProfile,
  isAssessed,
  isPoor,
  qualityOf,
} from "../../domain/grading.js";
import { groupBy } from "../../domain/group-by.js";
import { ascending, quantile, rounded, sum } from "./statistics.js";

const MOST_RANKS = 9;

export function measureOf(delivery: Delivery, measure: Measure, grading: GradingProfile): number | null {
  switch (measure) {
    case "primary":
      return qualityOf(delivery, grading);
    case "coarse":
      return delivery.coarse_percentage;
    case "banji":
      return delivery.banji_percentage;
    case "damaged":
      return delivery.damaged_percentage;
    case "deducted":
      return deductedPercentage(delivery);
    case "moisture":
      return delivery.moisture_percentage;
    case "log_weight":
      return delivery.weight_kg ? Math.log(delivery.weight_kg) : null;
  }
}

/** The mean of the values that are known. They are sorted first, so that row order cannot move the last digit. */
export function meanMeasure(deliveries: Delivery[], measure: Measure, grading: GradingProfile): number | null {
  if (deliveries.length === 1) return measureOf(deliveries[0] as Delivery, measure, grading);
  const known = deliveries.map((each) => measureOf(each, measure, grading)).filter((value) => value !== null);
  return known.length === 0 ? null : total(ascending(known)) / known.length;
}

function total(values: Float64Array): number {
  let all = 0;
  for (const value of values) all += value;
  return all;
}

const grouped = (deliveries: Delivery[], key: (delivery: Delivery) => string): Delivery[][] => [
  ...groupBy(deliveries, key).values(),
];

function spreadOf(sorted: Float64Array): Spread {
  const at = (share: number): number => rounded(quantile(sorted, share), 2);
  return [sorted.length, rounded(total(sorted) / sorted.length, 3), at(0.25), at(0.5), at(0.75)];
}

function ranksOf(sorted: Float64Array): number[] {
  const length = Math.min(MOST_RANKS, sorted.length);
  return Array.from({ length }, (_, rank) =>
    rounded(sorted[Math.floor(((rank + 0.5) * sorted.length) / length)] ?? 0, 1),
  );
}

export function summariseDay(
  day: Day,
  deliveries: Delivery[],
  grading: GradingProfile,
  kind: Place["kind"] = "region",
): DaySummary {
  const farms = grouped(deliveries, (delivery) => delivery.farmer_id);
  const byLorry = (delivery: Delivery): boolean => delivery.counted_at === "collection_point";
  const counts = deliveries.some(byLorry)
    ? grouped(deliveries, (each) => (byLorry(each) ? `lorry ${each.collection_point_id}` : `farm ${each.farmer_id}`))
    : farms;

  const measures: DaySummary["measures"] = {};
  const ranks: DaySummary["ranks"] = {};
  for (const measure of MEASURES) {
    const values: number[] = [];
    for (const group of measure === "log_weight" ? farms : counts) {
      const value = meanMeasure(group, measure, grading);
      if (value !== null) values.push(value);
    }
    if (values.length === 0) continue;
    measures[measure] = spreadOf(ascending(values));
    if (measure === "primary" && kind === "region") ranks.loss = ranksOf(ascending(values.map((each) => 100 - each)));
  }

  const poor = deliveries.filter((delivery) => isPoor(delivery, grading));
  const kilograms = (some: Delivery[]): number => sum(some, (each) => Math.round((broughtKg(each) ?? 0) * 1000)) / 1000;
  const summary: DaySummary = {
    day,
    deliveries: deliveries.length,
    farmers: farms.length,
    graded: sum(deliveries, (delivery) => Number(isAssessed(delivery, grading))),
    poor: poor.length,
    weight_kg: kilograms(deliveries),
    poor_weight_kg: kilograms(poor),
    measures,
  };
  if (kind === "region") summary.ranks = ranks;
  return summary;
}

/** A summary's spread of a figure, with quality turned into loss. */
export function spreadIn(summary: DaySummary, figure: Exclude<Measure, "primary"> | "loss"): Spread | undefined {
  if (figure !== "loss") return summary.measures[figure];
  if (!summary.measures.primary) return undefined;
  const [count, mean, lower, median, upper] = summary.measures.primary;
  return [count, 100 - mean, 100 - upper, 100 - median, 100 - lower];
}

/** How many farms, or lorries, had their leaf judged. */
export function farmsJudged(summary: DaySummary | null): number {
  return Math.max(summary?.measures.primary?.[0] ?? 0, summary?.measures.deducted?.[0] ?? 0);
}
