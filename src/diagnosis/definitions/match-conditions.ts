import type { Catalogue } from "../../catalogue/condition.js";
import type { Evidence, Extent, Finding } from "../../domain/analysis.js";
import type { Delivery } from "../../domain/delivery.js";
import { sum } from "../evidence/statistics.js";
import {
  type Bounds,
  type DefinedCondition,
  type Definition,
  FIGURES,
  nameOf,
  testsOf,
  WEATHER_FIGURES,
} from "./definition.js";

/** The total rain and the coldest night. Null is unknown. */
export type WeatherFigures = { rain_mm: number | null; every_day_read: boolean; temp_min_c: number | null };

/** What a definition's conditions are held against. */
export type Facts = { deliveries: Delivery[]; photo_labels: string[]; weather: WeatherFigures };

const WORDING: Record<(typeof FIGURES)[number] | (typeof WEATHER_FIGURES)[number], [what: string, unit: string]> = {
  primary_percentage: ["Primary leaf averaged", "%"],
  quality_score: ["The score averaged", ""],
  coarse_percentage: ["Coarse leaf averaged", "%"],
  banji_percentage: ["Hard banji averaged", "%"],
  damaged_percentage: ["Damaged leaf averaged", "%"],
  moisture_percentage: ["Moisture averaged", "%"],
  weight_kg: ["A delivery averaged", " kg"],
  rain_mm: ["Rain totalled", " mm"],
  temp_min_c: ["The coldest night was", " °C"],
};
const DENIAL = / (no|not|without|never|free of|hakuna|bila)( (sign|signs|trace|smell|evidence|of|any))* $/;

const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()} `;
const wordsOf = (delivery: Delivery): string => [...delivery.quality_issues, delivery.notes ?? ""].join("; ");

/** As whole words, and not as in "no smoke". */
function mentions(text: string, phrase: string): boolean {
  return text.split(/[.,;!?\n]/).some((clause) => {
    const words = spaced(clause);
    const at = words.indexOf(spaced(phrase));
    return at >= 0 && !DENIAL.test(words.slice(Math.max(0, at - 60), at + 1));
  });
}

function within(name: keyof typeof WORDING, value: number | null, { above, below }: Bounds): string | null {
  if (value === null || value <= (above ?? -Infinity) || value >= (below ?? Infinity)) return null;
  const [what, unit] = WORDING[name];
  const limits = [above !== undefined && `above ${above}${unit}`, below !== undefined && `below ${below}${unit}`];
  return `${what} ${Math.round(value * 10) / 10}${unit}, ${limits.filter(Boolean).join(" and ")}`;
}

/** One entry for each test. The text is null where it fails; it quotes the definition, never a grader's note. */
function* outcomes(condition: DefinedCondition, facts: Facts, catalogue: Catalogue): Iterable<[string, string | null]> {
  const tests = testsOf(condition);
  const { deliveries } = facts;
  const noted = (wanted: string[], reports: (words: string, each: string) => boolean): string | undefined => {
    const reporting = deliveries.map(wordsOf).filter((words) => wanted.some((each) => reports(words, each)));
    if (reporting.length < tests.min_deliveries) return undefined;
    return wanted.find((each) => reporting.some((words) => reports(words, each)));
  };
  if (deliveries.length < tests.min_deliveries) yield ["deliveries", null];
  if (tests.mentions) {
    const phrase = noted(tests.mentions, mentions);
    yield ["grader_note", phrase === undefined ? null : `The grader's notes mention "${phrase}"`];
  }
  if (tests.symptoms) {
    const id = noted(tests.symptoms, (words, each) => catalogue.matchSymptoms(words).present.includes(each));
    yield ["grader_note", id === undefined ? null : `The grader noted ${catalogue.symptoms.get(id)?.name ?? id}`];
  }
  if (tests.photo_labels) {
    const label = tests.photo_labels.find((each) => facts.photo_labels.some((seen) => spaced(seen) === spaced(each)));
    yield ["photo", label === undefined ? null : `A photo looks like the references for ${label}`];
  }
  for (const name of FIGURES) {
    const bounds = tests.figures?.[name];
    if (!bounds) continue;
    const values = deliveries.map((delivery) => delivery[name]).filter((value) => value !== null);
    yield [
      "figure",
      within(name, values.length < tests.min_deliveries ? null : sum(values, (value) => value) / values.length, bounds),
    ];
  }
  for (const name of WEATHER_FIGURES) {
    const bounds = tests.weather?.[name];
    if (!bounds) continue;
    // A day without a reading may have been wet, so a record with gaps cannot show that rain was short.
    const unsure = name === "rain_mm" && bounds.below !== undefined && !facts.weather.every_day_read;
    yield ["weather_event", within(name, unsure ? null : facts.weather[name], bounds)];
  }
}

function evidenceFor(condition: DefinedCondition, facts: Facts, catalogue: Catalogue): Evidence[] | null {
  const evidence: Evidence[] = [];
  for (const [kind, text] of outcomes(condition, facts, catalogue)) {
    if (text === null) return null;
    evidence.push({ kind, text });
  }
  return evidence;
}

/** The most confident of the conditions that hold. What is unknown never makes one hold. */
export function matchConditions(
  definition: Definition,
  facts: Facts,
  catalogue: Catalogue,
  extent: Extent,
): Finding | null {
  for (const condition of definition.conditions.toSorted((a, b) => b.confidence - a.confidence)) {
    const evidence = evidenceFor(condition, facts, catalogue);
    if (!evidence) continue;
    return {
      category: definition.category ?? definition.type,
      condition: condition.id,
      sub_type: null,
      confidence: condition.confidence,
      severity: condition.severity,
      extent,
      details: condition.details ?? `The records fit ${nameOf(condition)}, as this factory defines it.`,
      evidence,
      citations: [],
      reasoned_by: "evidence",
    };
  }
  return null;
}
