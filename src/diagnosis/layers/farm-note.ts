import { crc32 } from "node:zlib";
import type { Category } from "../../domain/category.js";
import type { Prompt } from "./cause-chain.js";
import type { CellLayers } from "./cell-layers.js";
import { CHANNEL_COUNT, WEIGHT } from "./channels.js";
import { EVENT_DAYS } from "./farm-circumstances.js";
import type { LayeredModel } from "./layered-model.js";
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
  /** Of the prints of all the farm's deliveries up to this one. A break in it shows where the pass stopped short. */
  trail: number;
  /** Only a poor delivery has them. */
  findings: FarmFindings | null;
};

// Together they fill a small integer. A stale trail passes for a fresh one once in `TRAILS` times.
const PRINT_BITS = 20;
export const TRAILS = 2048;
const SUSPECTED_FROM = 0.25;

const mixedIn = (print: number, value: number): number => Math.imul(print ^ (print >>> 15) ^ value, 0x9e3779b1);

/**
 * Covers all that a weighing takes from the farm's own records, so that a note is never used once one of them has changed.
 * `prompts` are the farm's own events. A weight counts to the nearest tenth of itself, so that most slight corrections,
 * which the pass does not weigh again, leave the note usable.
 */
export function printOf(
  { promptingEvents }: LayeredModel,
  seen: Observation,
  earlierBags: number,
  prompts: readonly Prompt[],
): number {
  const { delivery, day, figures, words, shoots, lorry_count } = seen;
  const texts = `${delivery.farmer_id} ${delivery.grader_id ?? ""}${words ? ` ${words.present} ${words.absent}` : ""}`;
  let print = mixedIn(crc32(texts, earlierBags), lorry_count ? -shoots : shoots);
  for (const { channel, low, high } of figures) {
    print = mixedIn(print, CHANNEL_COUNT * Math.round(channel === WEIGHT ? 10 * low : 100 * (low + high)) + channel);
  }
  let events = 0;
  for (const { kind, day: when } of prompts) {
    if (promptingEvents.has(kind) && when <= day && when >= day - EVENT_DAYS) events += crc32(kind, day - when);
  }
  return mixedIn(print, events) >>> (32 - PRINT_BITS);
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
