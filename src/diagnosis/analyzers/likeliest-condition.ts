import type { Condition } from "../../catalogue/condition.js";
import type { Category } from "../../domain/category.js";
import { placeKey } from "../../domain/weather-day.js";
import { greatest, sum } from "../evidence/statistics.js";
import type { Subject } from "./draft.js";

const RECENT_NOTE_DAYS = 21;
const TYPICAL_FROM = 0.45;
const UNTYPICAL = 0.03;

/** The symptoms noted in this window, or else in the weeks before it, that bear on a category. */
export function symptomsFor({ assessment, context, catalogue }: Subject, category: Category): string[] {
  const bears = (id: string): boolean => (catalogue.symptoms.get(id)?.points_to[category] ?? 0) >= 0.25;
  const now = assessment.symptoms.filter(bears);
  if (now.length > 0) return now;
  const days = Math.min(RECENT_NOTE_DAYS, assessment.accounts[category].course?.days ?? 0);
  const since = (context.window.at(-1)?.day ?? 0) - days;
  return [...new Set(context.history.flatMap((day) => (day.day >= since ? day.symptoms.filter(bears) : [])))];
}

let regionNames: Intl.DisplayNames | undefined;

/** From a country's name in any case or spacing, or its two-letter code. */
function countryKey(country: string): string {
  const key = placeKey(country);
  if (!/^[a-z]{2}$/.test(key)) return key;
  regionNames ??= new Intl.DisplayNames("en", { type: "region" });
  return placeKey(regionNames.of(key.toUpperCase()) ?? key);
}

export function prevalenceOf({ prevalence }: Condition, country: string | null): number {
  const key = countryKey(country ?? "default");
  return Object.entries(prevalence).find(([name]) => placeKey(name) === key)?.[1] ?? prevalence.default ?? 1;
}

/** The candidate that best fits the symptoms, the country and the weather, with its share of the candidates' odds. */
export function likeliestCondition(subject: Subject, candidates: Condition[], symptoms: string[]) {
  const { country, region } = subject.context;
  const scored = candidates
    .filter((condition) => symptoms.some((id) => (condition.symptoms[id] ?? 0) >= TYPICAL_FROM))
    .map((condition) => {
      const favoured = 1 + Math.max(0, ...condition.favoured_by.map((strain) => region.exposure.strain[strain]));
      const fit = symptoms.reduce((product, id) => product * (condition.symptoms[id] ?? UNTYPICAL) ** 2, 1);
      return { condition, odds: prevalenceOf(condition, country) * favoured * fit };
    });
  const best = greatest(scored, ({ odds }) => odds);
  return best ? { condition: best.condition, share: best.odds / sum(scored, ({ odds }) => odds) } : null;
}

export function conditionsOf({ catalogue }: Subject, category: Category): Condition[] {
  return [...catalogue.conditions.values()].filter((condition) => condition.category === category);
}
