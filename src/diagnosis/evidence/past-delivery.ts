import type { Delivery } from "../../domain/delivery.js";
import { deductedPercentages, type GradingProfile } from "../../domain/grading.js";
import type { Suspicion } from "../layers/farm-note.js";
import type { Observation } from "../layers/observation.js";
import type { ShownFigure } from "./figure.js";
import { measureOf } from "./summarise-day.js";

export type Figures = Record<ShownFigure | "hour" | "water", number | null>;

/** One of a farm's deliveries, with what the model made of it at the time. */
export type PastDelivery = Suspicion & {
  day: number;
  figures: Figures;
  /** Symptom id to the words in which the grader reported it. */
  words: Record<string, string>;
};

const NO_WORDS = {};

export function pastDelivery(
  { delivery, day, words }: Observation,
  { trouble, suspected }: Suspicion,
  grading: GradingProfile,
): PastDelivery {
  return { day, figures: figuresOf(delivery, grading), words: words?.written ?? NO_WORDS, trouble, suspected };
}

function figuresOf(delivery: Delivery, grading: GradingProfile): Figures {
  const { delivered_at: time } = delivery;
  const quality = measureOf(delivery, "primary", grading);
  const hour = Number(time.slice(11, 13)) + Number(time.slice(14, 16)) / 60;
  return {
    coarse: delivery.coarse_percentage,
    banji: delivery.banji_percentage,
    damaged: delivery.damaged_percentage,
    loss: quality === null ? null : 100 - quality,
    deducted: measureOf(delivery, "deducted", grading),
    water: deductedPercentages(delivery)?.water ?? null,
    moisture: delivery.moisture_percentage,
    log_weight: measureOf(delivery, "log_weight", grading),
    hour: hour > 0 ? hour : null,
  };
}
