import { type Delivery, noFigures } from "../domain/delivery.js";
import type { Random } from "../domain/random.js";

export const RECORD_KEEPING = ["full", "platform", "primary_only", "poor_only", "one_in_ten"] as const;
export type RecordKeeping = (typeof RECORD_KEEPING)[number];

const POOR_BELOW = 70;

/** What is left of a fully graded delivery in a factory that writes less down. */
export function keepRecord(random: Random, keeping: RecordKeeping, delivery: Delivery): Delivery | null {
  const ungraded = { ...delivery, ...noFigures() };
  const { primary_percentage, coarse_percentage, banji_percentage, damaged_percentage } = delivery;
  switch (keeping) {
    case "full":
      return delivery;
    case "platform": {
      // With no class for it, damaged leaf is sorted with the coarse.
      const coarse = coarse_percentage === null ? null : coarse_percentage + (damaged_percentage ?? 0);
      return { ...ungraded, primary_percentage, banji_percentage, coarse_percentage: coarse };
    }
    case "primary_only":
      return { ...ungraded, primary_percentage };
    case "poor_only":
      return (primary_percentage ?? 100) < POOR_BELOW ? delivery : null;
    case "one_in_ten":
      return random.chance(0.1) ? delivery : ungraded;
  }
}
