import { crc32 } from "node:zlib";
import type { Category } from "../../domain/category.js";
import type { CellLayers } from "./cell-layers.js";
import { WEIGHT } from "./channels.js";
import type { Observation } from "./observation.js";
import type { FarmWeighing } from "./weigh-farm.js";

/** What a diagnosis needs of a weighing. `points` is the expected loss, whether or not the cause acted. */
export type FarmFindings = {
  sensitivity: number;
  causes: { id: string; probability: number; points: number }[];
  residuals: { channel: number; value: number; normal: number }[];
};

/** What is worth remembering of any delivery, poor or not. */
export type Suspicion = {
  /** The points that all causes together were thought to have cost it. */
  trouble: number;
  /** The farm's own cause that was likely enough to be worth following. */
  suspected: Category | null;
};

/** What the forward pass made of one delivery, so that a diagnosis need not weigh the farm's history again. */
export type FarmNote = Suspicion & {
  print: number;
  /** Of the prints of all the farm's deliveries up to this one. It shows when one has been added or changed since. */
  trail: number;
  /** Only a poor delivery has them. */
  findings: FarmFindings | null;
};

const PRINT_BITS = 22;
export const TRAILS = 256;
const SUSPECTED_FROM = 0.25;

/**
 * Tells a delivery from the others at its place that day, and from itself once it is corrected. Its weight is left out,
 * since a slight correction of that is not weighed again.
 */
export function printOf({ delivery, figures, words }: Observation, earlierBags: number): number {
  let print = crc32(words ? `${delivery.farmer_id} ${words.present} ${words.absent}` : delivery.farmer_id, earlierBags);
  for (const { channel, low, high } of figures) {
    if (channel !== WEIGHT)
      print = Math.imul(print ^ (print >>> 15) ^ ((100 * (low + high)) << 4) ^ channel, 0x9e3779b1);
  }
  return print >>> (32 - PRINT_BITS);
}

export const trailAfter = (trail: number, print: number): number => (trail + 1 + (print % (TRAILS - 1))) % TRAILS;

export function suspicionOf({ shares }: CellLayers, { causes }: FarmWeighing): Suspicion {
  let trouble = 0;
  for (const { points } of shares) trouble += points;
  let suspected: Category | null = null;
  let likeliest = SUSPECTED_FROM;
  for (const { cause, probability, points } of causes) {
    trouble += points;
    if (probability < likeliest) continue;
    likeliest = probability;
    suspected = cause.category;
  }
  return { trouble: Math.round(trouble) | 0, suspected };
}

export function findingsOf({ sensitivity, causes, residuals }: FarmWeighing): FarmFindings {
  return {
    sensitivity,
    causes: causes.map(({ cause, probability, points }) => ({ id: cause.id, probability, points })),
    residuals,
  };
}
