import type { Catalogue } from "../../catalogue/condition.js";
import { dayNumber, dayOf } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { type GradingProfile, poorBelow } from "../../domain/grading.js";
import { groupBy } from "../../domain/group-by.js";
import type { Figure } from "./figure.js";
import type { Level, RegionTrack } from "./region-track.js";
import { mean } from "./statistics.js";
import { meanMeasure } from "./summarise-day.js";

/** One farm's deliveries on one day, beside where the region stood. */
export type FarmDay = {
  day: number;
  bags: number;
  figures: Record<Figure, number | null>;
  /** Shoots in the smallest count, where that is known. */
  sample_size: number | null;
  /** The figures are a lorry's, not this farm's own. */
  lorry_count: boolean;
  /** Symptom ids, once for each bag that has them. */
  symptoms: string[];
  denied: string[];
  level: Level;
  /** Whether `level` knows the region's crop. */
  crop_known: boolean;
};

export type FarmDayReaders = { grading: GradingProfile; catalogue: Catalogue; track: RegionTrack };

// A bag that is called poor with no figure is taken to be this far under the standard.
const UNMEASURED_SHORTFALL = 10;

function hourOf({ delivered_at: time }: Delivery): number | null {
  const hour = Number(time.slice(11, 13)) + Number(time.slice(14, 16)) / 60;
  return hour === 0 ? null : hour;
}

function farmDay(day: number, bags: Delivery[], { grading, catalogue, track }: FarmDayReaders): FarmDay {
  const calledPoor = bags.find((bag) => bag.reported_poor || bag.priority === "critical");
  const quality =
    meanMeasure(bags, "primary", grading) ??
    (calledPoor ? poorBelow(calledPoor, grading) - UNMEASURED_SHORTFALL : null);
  const hours = bags.map(hourOf).filter((hour) => hour !== null);
  const sizes = bags.map((bag) => bag.sample_size).filter((size) => size !== null);
  const [symptoms, denied]: [string[], string[]] = [[], []];
  for (const bag of bags) {
    if (bag.notes === null && bag.quality_issues.length === 0) continue;
    const { present, absent } = catalogue.matchSymptoms([...bag.quality_issues, bag.notes ?? ""].join("; "));
    symptoms.push(...present);
    denied.push(...absent);
  }
  const { level, crop } = track.on(day);
  return {
    day,
    bags: bags.length,
    figures: {
      coarse: meanMeasure(bags, "coarse", grading),
      banji: meanMeasure(bags, "banji", grading),
      damaged: meanMeasure(bags, "damaged", grading),
      loss: quality === null ? null : 100 - quality,
      moisture: meanMeasure(bags, "moisture", grading),
      log_weight: meanMeasure(bags, "log_weight", grading),
      hour: hours.length === 0 ? null : mean(hours),
    },
    sample_size: sizes.length === 0 ? null : Math.min(...sizes),
    lorry_count: bags.some((bag) => bag.counted_at === "collection_point"),
    symptoms,
    denied,
    level,
    crop_known: crop !== null,
  };
}

/** Takes deliveries in time order, and gives their days in the same order. */
export function farmDays(deliveries: Delivery[], readers: FarmDayReaders): FarmDay[] {
  const byDay = groupBy(deliveries, (delivery) => dayOf(delivery.delivered_at));
  return Array.from(byDay, ([day, bags]) => farmDay(dayNumber(day), bags, readers));
}
