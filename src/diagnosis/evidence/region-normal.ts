import type { DaySummary } from "../../domain/day-summary.js";
import { byFigure, type SharedFigure } from "./figure.js";
import { type Belief, median, sum, updated, type Weighted, weightedQuantile } from "./statistics.js";
import { spreadIn } from "./summarise-day.js";

export type FigureNormal = {
  /** The middle farm on a day when nothing is wrong. */
  centre: Belief;
  /** What a quiet day's summary shows. It differs from `centre` only where just the poor bags are recorded. */
  quiet_day: number;
  /** Standard deviation among farms on one day. */
  spread: number;
  /** Standard deviation of the whole region from one quiet day to the next. */
  wobble: number;
};

export type RegionNormal = {
  figures: Record<SharedFigure, FigureNormal>;
  /** Only poor deliveries are recorded. */
  poor_only: boolean;
  /** How many farmers are seen on a usual day. Null before there has been one. */
  usual_farmers: number | null;
  /** The counts have no class for damaged leaf, and sum to 100 without it. */
  no_damaged_class: boolean;
};

/** A past day, and how far the weather record says it was undisturbed, from 0 to 1. */
export type PastDay = { summary: DaySummary; calm: number };

// A median of n values varies as a mean of n / 1.57 does.
export const MEDIAN_INEFFICIENCY = 1.57;
const MOST_WITNESSES = 20;

/** What is assumed until a region's own records say otherwise: leaf that clears the factory's standard. */
function assumed(poorBelow: number): Record<SharedFigure, { centre: number; doubt: number; spread: number }> {
  const loss = Math.max(5, 90 - poorBelow);
  return {
    coarse: { centre: loss * 0.57, doubt: loss * 0.2, spread: 3.8 },
    banji: { centre: loss * 0.28, doubt: loss * 0.12, spread: 2.5 },
    damaged: { centre: loss * 0.15, doubt: loss * 0.08, spread: 1.8 },
    loss: { centre: loss, doubt: loss * 0.25, spread: 5 },
    moisture: { centre: 77.5, doubt: 2.5, spread: 1.1 },
    log_weight: { centre: 3, doubt: 10, spread: 0.5 },
  };
}

type Sample = Weighted & { count: number; lower: number; range: number };

function samplesOf(days: { summary: DaySummary; weight: number }[], figure: SharedFigure): Sample[] {
  return days.flatMap(({ summary, weight }) => {
    const spread = spreadIn(summary, figure);
    if (!spread) return [];
    const [count, , lower, middle, upper] = spread;
    // One farmer alone is not a region, unless the count fell on them from among many.
    const witnesses = Math.min(MOST_WITNESSES, count - 1 + (summary.farmers >= 5 ? 0.5 : 0));
    return witnesses > 0 ? [{ value: middle, weight: weight * witnesses, count, lower, range: upper - lower }] : [];
  });
}

/** Down-weights the days that stand well above the region's better ones, so that a long bad spell is not its normal. */
function weighDays(days: PastDay[], spread: number): { summary: DaySummary; weight: number }[] {
  const byWeather = days.map(({ summary, calm }) => ({ summary, weight: calm ** 3 + 0.002 }));
  const better = weightedQuantile(samplesOf(byWeather, "loss"), 0.2);
  return byWeather.map(({ summary, weight }) => {
    const [count, , , middle] = spreadIn(summary, "loss") ?? [1, 0, 0, better];
    const disturbed = middle - better > 3 * Math.sqrt((MEDIAN_INEFFICIENCY * spread ** 2) / count + 1);
    return { summary, weight: disturbed ? weight * 0.01 : weight };
  });
}

function recordsOnlyPoor(days: PastDay[], today: DaySummary | undefined, poorBelow: number): boolean {
  const known = days.length > 0 ? days.map((day) => day.summary) : [today ?? []].flat();
  const reported = sum(known, (day) => day.reported_poor ?? 0);
  if (reported > 0 && reported >= 0.97 * sum(known, (day) => day.deliveries)) return true;
  const graded = days.map((day) => day.summary).filter((summary) => summary.graded > 0);
  if (graded.length === 0 || sum(graded, (day) => day.poor) < 0.97 * sum(graded, (day) => day.graded)) return false;
  // A record that lies wholly within bad weather may hold every bag, and all of them poor.
  if (days.every(({ calm }) => calm < 0.5)) return false;
  // Leaf that is all far under the standard means a standard that does not fit, and then it is the normal.
  return median(graded.map((summary) => 100 - (summary.ranks?.loss?.[0] ?? 100))) >= poorBelow - 12;
}

/** `today` is looked at only when there is no past, to see what kind of records these are. */
export function regionNormal(days: PastDay[], today: DaySummary | undefined, poorBelow: number): RegionNormal {
  const defaults = assumed(poorBelow);
  const weighted = weighDays(days, defaults.loss.spread);
  const poorOnly = recordsOnlyPoor(days, today, poorBelow);

  const figures = byFigure((figure): FigureNormal => {
    const { centre, doubt, spread: assumedSpread } = defaults[figure];
    const prior = { mean: centre, variance: doubt ** 2 };
    const samples = samplesOf(weighted, figure);
    const witnesses = sum(samples, (sample) => sample.weight);
    const leastWobble = assumedSpread * 0.2;
    const selected = poorOnly && figure !== "moisture";
    // Nothing can be assumed of how poor a region's poor bags usually are.
    const ignorance = selected ? (6 * assumedSpread) / Math.sqrt(1 + witnesses) : 0;
    if (witnesses === 0)
      return { centre: prior, quiet_day: centre, spread: assumedSpread, wobble: leastWobble + ignorance };

    const wide = samples.filter((sample) => sample.count >= 4);
    // The quartiles of a few values lie closer together than those of many.
    const ranges = sum(wide, (sample) => (sample.weight * sample.range * (sample.count + 1.5)) / sample.count / 1.35);
    const measured = (ranges + 15 * assumedSpread) / (sum(wide, (sample) => sample.weight) + 15);
    const spread = Math.max(assumedSpread * 0.4, measured);
    const middle = weightedQuantile(samples, 0.5);
    const sampling = MEDIAN_INEFFICIENCY * spread ** 2;
    const strays = samples.map((sample) => ({ value: Math.abs(sample.value - middle), weight: sample.weight }));
    const expected = sum(samples, (sample) => (sample.weight * sampling) / sample.count) / witnesses;
    const wobble = Math.sqrt(Math.max(leastWobble ** 2, (1.48 * weightedQuantile(strays, 0.5)) ** 2 - expected));
    const seen = updated(prior, { mean: middle, variance: sampling / witnesses });
    if (!selected) return { centre: seen, quiet_day: seen.mean, spread, wobble };

    // Even among poor bags, most are ordinary in any one class.
    const lowers = samples.map((sample) => ({ value: sample.lower, weight: sample.weight }));
    const sound = { mean: Math.min(centre + doubt / 4, weightedQuantile(lowers, 0.5)), variance: (doubt / 2) ** 2 };
    return { centre: sound, quiet_day: middle, spread: assumedSpread, wobble: Math.max(wobble, spread / 2, ignorance) };
  });

  const has = (figure: SharedFigure): boolean => days.some(({ summary }) => spreadIn(summary, figure));
  const unclassed = days.flatMap(({ summary: { measures } }) =>
    measures.primary && measures.coarse
      ? [100 - measures.primary[1] - measures.coarse[1] - (measures.banji?.[1] ?? 0)]
      : [],
  );
  return {
    figures,
    poor_only: poorOnly,
    usual_farmers: days.length > 0 ? median(days.map((day) => day.summary.farmers)) : null,
    no_damaged_class: !has("damaged") && unclassed.length > 0 && median(unclassed) < 1,
  };
}
