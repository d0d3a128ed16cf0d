import type { Catalogue } from "../../catalogue/condition.js";
import { byCategory, type Category } from "../../domain/category.js";
import type { PhotoFinding } from "../../ports/photo-reader.js";
import type { FarmDay } from "./farm-day.js";
import type { Testimony } from "./fit-causes.js";
import type { RegionStateKind } from "./region-state.js";

// Notes are sometimes wrong, so even the plainest one multiplies the odds by no more than this.
const PLAINEST_NOTE = 45;
const EARLIER_NOTE_WEIGHT = 0.6;
const NO_EVIDENCE = byCategory(() => 0);

const CONDITIONS_OF_STATE: Partial<Record<RegionStateKind, string[]>> = {
  wet: ["moisture_excess", "fungal_risk"],
  dry: ["moisture_deficit", "leaf_stress"],
  cold: ["leaf_damage", "growth_stunting"],
  heat: ["heat_stress", "growth_issues"],
  unexplained: ["regional_weather"],
};

/** The strongest symptom counts in full, and each further mention for half of the one before. */
function weigh(strengths: number[]): number {
  return strengths
    .sort((a, b) => b - a)
    .reduce(
      (total, strength, index) =>
        total + Math.log(1 + PLAINEST_NOTE * strength ** 2.5) / (index === 0 ? 1 : 2 ** (index + 1)),
      0,
    );
}

function noteEvidence({ symptoms, denied }: Pick<FarmDay, "symptoms" | "denied">, catalogue: Catalogue) {
  if (symptoms.length + denied.length === 0) return NO_EVIDENCE;
  return byCategory((category) => {
    const pointing = (id: string): number => catalogue.symptoms.get(id)?.points_to[category] ?? 0;
    return weigh(symptoms.map(pointing)) + Math.log(1 - 0.6 * Math.max(0, ...denied.map(pointing)));
  });
}

// A day is part of the history of every later diagnosis of its farm.
const weighedDays = new WeakMap<FarmDay, Record<Category, number>>();

function earlierEvidence(day: FarmDay, catalogue: Catalogue): Record<Category, number> {
  const evidence = weighedDays.get(day) ?? noteEvidence(day, catalogue);
  weighedDays.set(day, evidence);
  return evidence;
}

/** Photos of one window are of one farm's leaf, so each further one adds less. */
export function photoEvidence(photos: PhotoFinding[], catalogue: Catalogue): Record<Category, number> {
  if (photos.length === 0) return NO_EVIDENCE;
  const labelled = photos.flatMap(({ label, confidence }) => (label === null ? [] : [{ label, confidence }]));
  const healthy = labelled.filter(({ label }) => catalogue.causeOfLabel(label) === null);
  const showing = (category: Category): number[] =>
    labelled.filter(({ label }) => catalogue.causeOfLabel(label) === category).map(({ confidence }) => confidence);
  const evidence = byCategory((category) => 1.2 * weigh(showing(category)));
  // One sound leaf says little about a whole bag.
  if (evidence.disease === 0) evidence.disease = -0.8 * Math.sqrt(healthy.length);
  return evidence;
}

export type Witnessed = { farm: Testimony; weather(kind: RegionStateKind): number };

export function testimonyOf(
  window: FarmDay[],
  history: FarmDay[],
  photos: PhotoFinding[],
  catalogue: Catalogue,
): Witnessed {
  const today = window.at(-1)?.day ?? 0;
  const symptoms = window.flatMap((day) => day.symptoms);
  const now = noteEvidence({ symptoms, denied: window.flatMap((day) => day.denied) }, catalogue);
  const seen = photoEvidence(photos, catalogue);
  const earlier = history
    .filter((day) => day.symptoms.length > 0)
    .map((day) => ({ age: today - day.day, evidence: earlierEvidence(day, catalogue) }))
    .reverse();
  return {
    farm(category, span) {
      let [total, weight] = [now[category] + seen[category], EARLIER_NOTE_WEIGHT];
      for (const { age, evidence } of earlier) {
        if (age >= span) break;
        if (evidence[category] < 1) continue;
        // Over months, a matching note or two turns up by chance.
        total += weight * evidence[category] * Math.min(1, 25 / span);
        weight *= 0.7;
      }
      return total;
    },
    weather(kind) {
      const conditions = CONDITIONS_OF_STATE[kind];
      if (!conditions) return 0;
      const pointing = (id: string): number => {
        const typical = Math.max(...conditions.map((each) => catalogue.conditions.get(each)?.symptoms[id] ?? 0));
        return (catalogue.symptoms.get(id)?.points_to.weather ?? 0) * (typical >= 0.5 ? 1 : 0.3);
      };
      return weigh(symptoms.map(pointing)) + seen.weather;
    },
  };
}
