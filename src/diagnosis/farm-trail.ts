import type { Category } from "../domain/category.js";
import type { Delivery } from "../domain/delivery.js";
import { figuresOf, type PastDelivery } from "./evidence/past-delivery.js";
import { followFarm, type Step, type Surroundings } from "./layers/follow-farm.js";
import type { LayeredModel } from "./layers/layered-model.js";

export type TrailEntry = { step: Step; past: PastDelivery };

/** A farm's deliveries with what the model made of each, worked out only as far as they are asked for. */
export type FarmTrail = {
  deliveries: Delivery[];
  at(index: number): TrailEntry;
  /** Of those that have been reached, the ones from one day until before another. */
  between(first: number, until: number): PastDelivery[];
};

const SUSPECTED_FROM = 0.25;
const NO_WORDS = {};

function pastDelivery(model: LayeredModel, { seen, cell, weighing }: Step): PastDelivery {
  let trouble = 0;
  for (const { points } of cell.shares) trouble += points;
  let suspected: Category | null = null;
  let likeliest = SUSPECTED_FROM;
  for (const { cause, probability, points } of weighing.causes) {
    trouble += points;
    if (probability < likeliest) continue;
    likeliest = probability;
    suspected = cause.category;
  }
  const words = seen.words?.written ?? NO_WORDS;
  return {
    day: seen.day,
    figures: figuresOf(seen.delivery, model.grading),
    words,
    trouble: Math.round(trouble) + 0,
    suspected,
  };
}

export function farmTrail(model: LayeredModel, deliveries: Delivery[], around: Surroundings): FarmTrail {
  const follow = followFarm(model, around);
  const steps: Step[] = [];
  const pasts: PastDelivery[] = [];
  return {
    deliveries,
    at(index) {
      while (steps.length <= index) {
        const step = follow(deliveries[steps.length] as Delivery);
        steps.push(step);
        pasts.push(pastDelivery(model, step));
      }
      return { step: steps[index] as Step, past: pasts[index] as PastDelivery };
    },
    between: (first, until) => pasts.filter(({ day }) => day >= first && day < until),
  };
}
