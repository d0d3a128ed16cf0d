import type { Catalogue, SymptomMatch } from "../../catalogue/condition.js";
import { dayNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import {
  broughtKg,
  deductedPercentages,
  type GradingProfile,
  gradeQuality,
  isPoor,
  poorBelow,
  standardOn,
  totalKg,
} from "../../domain/grading.js";
import { BANJI, COARSE, DAMAGED, HOUR, LOSS, MOISTURE, OVERGROWN, ROUND, WEIGHT } from "./channels.js";

/** A channel's value lies from `low` to `high`. The two are equal for a figure that was measured. */
export type Figure = { channel: number; low: number; high: number };

/** One delivery, as the model sees it. */
export type Observation = {
  delivery: Delivery;
  day: number;
  figures: Figure[];
  graded: boolean;
  poor: boolean;
  shoots: number;
  /** The leaf figures and the words are a lorry's, not this farm's own. */
  lorry_count: boolean;
  words: SymptomMatch | null;
};

export const UNBOUNDED = 1000;
const USUAL_SHOOTS = 100;
// Nothing is taken off until leaf is about this bad. The factory's own margin is learnt as part of its normal.
const ALLOWED = { overgrown: 18, damaged: 6, total: 25 };
const LEAST_DEDUCTION_KG = 0.25;
const REJECTED_UNDER_STANDARD = 10;

const exactly = (channel: number, value: number): Figure => ({ channel, low: value, high: value });

function countedFigures(delivery: Delivery): Figure[] {
  const figures: Figure[] = [];
  if (delivery.coarse_percentage !== null) figures.push(exactly(COARSE, delivery.coarse_percentage));
  if (delivery.banji_percentage !== null) figures.push(exactly(BANJI, delivery.banji_percentage));
  if (delivery.damaged_percentage !== null) figures.push(exactly(DAMAGED, delivery.damaged_percentage));
  const quality = delivery.primary_percentage ?? delivery.quality_score;
  if (quality === null || (delivery.primary_percentage === null && figures.length > 0)) return figures;

  const rest = exactly(LOSS, 100 - quality);
  for (const { channel, low } of figures) {
    rest.channel -= channel;
    rest.low -= low;
  }
  const [first] = figures;
  // Where the classes that were counted leave nothing over, the others were sorted in with them.
  if (first && rest.low < 0.5) first.channel += rest.channel;
  else if (rest.channel !== 0) figures.push(exactly(rest.channel, rest.low));
  return figures;
}

/** A grade stands for every count nearer to it than to the grades on either side. */
function gradeFigure(quality: number, { grades }: GradingProfile): Figure {
  const figure = { channel: LOSS, low: -UNBOUNDED, high: UNBOUNDED };
  for (const other of Object.values(grades)) {
    const boundary = 100 - (quality + other) / 2;
    if (other > quality) figure.low = Math.max(figure.low, boundary);
    if (other < quality) figure.high = Math.min(figure.high, boundary);
  }
  return figure;
}

/** Nothing taken off means only that the leaf was within what is allowed. */
function deductedFigures(delivery: Delivery): Figure[] {
  const deducted = deductedPercentages(delivery);
  if (!deducted) return [];
  const unnoticed = Math.min(5, (100 * LEAST_DEDUCTION_KG) / (broughtKg(delivery) ?? 1));
  const beyond = (channel: number, allowed: number, taken: number): Figure =>
    taken > 0 ? exactly(channel, allowed + taken) : { channel, low: -UNBOUNDED, high: allowed + unnoticed };
  if (deducted.other > deducted.coarse + deducted.damaged) {
    return [beyond(LOSS, ALLOWED.total, totalKg(deducted) - deducted.water)];
  }
  return [beyond(OVERGROWN, ALLOWED.overgrown, deducted.coarse), beyond(DAMAGED, ALLOWED.damaged, deducted.damaged)];
}

function leafFigures(delivery: Delivery, grading: GradingProfile): Figure[] {
  const counted = countedFigures(delivery);
  if (counted.length > 0) return counted;
  const grade = gradeQuality(delivery.grade, grading);
  if (grade !== null) return [gradeFigure(grade, grading)];
  const standard = 100 - poorBelow(delivery, grading);
  if (delivery.rejected) return [{ channel: LOSS, low: standard + REJECTED_UNDER_STANDARD, high: UNBOUNDED }];
  const deducted = deductedFigures(delivery);
  if (deducted.length > 0) return deducted;
  if (isPoor(delivery, grading))
    return [{ channel: LOSS, low: standard + REJECTED_UNDER_STANDARD / 2, high: UNBOUNDED }];
  if (delivery.rejected === false)
    return [{ channel: LOSS, low: -UNBOUNDED, high: standard + REJECTED_UNDER_STANDARD }];
  return [];
}

/** Whether anything is known of its leaf. */
export function isGraded(delivery: Delivery, grading: GradingProfile): boolean {
  return (
    delivery.primary_percentage !== null || leafFigures(delivery, standardOn(grading, delivery.delivered_at)).length > 0
  );
}

function wordsOf({ notes, quality_issues }: Delivery, catalogue: Catalogue): SymptomMatch | null {
  if (notes === null && quality_issues.length === 0) return null;
  const words = catalogue.matchSymptoms([...quality_issues, notes ?? ""].join("; "));
  return words.present.length + words.absent.length > 0 ? words : null;
}

export function observe(delivery: Delivery, grading: GradingProfile, catalogue: Catalogue): Observation {
  const { delivered_at: time, moisture_percentage, round_days } = delivery;
  const figures = leafFigures(delivery, standardOn(grading, delivery.delivered_at));
  const graded = figures.length > 0;

  if (moisture_percentage !== null) figures.push(exactly(MOISTURE, moisture_percentage));
  const weight = broughtKg(delivery);
  if (weight) figures.push(exactly(WEIGHT, Math.log(weight)));
  const hour = Number(time.slice(11, 13)) + Number(time.slice(14, 16)) / 60;
  if (hour > 0) figures.push(exactly(HOUR, hour));
  if (round_days) figures.push(exactly(ROUND, Math.log(round_days)));
  return {
    delivery,
    day: dayNumber(time),
    figures,
    graded,
    poor: isPoor(delivery, grading),
    shoots: delivery.sample_size || USUAL_SHOOTS,
    lorry_count: delivery.counted_at === "collection_point",
    words: wordsOf(delivery, catalogue),
  };
}
