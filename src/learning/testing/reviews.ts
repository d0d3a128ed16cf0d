import type { Sababu } from "../../app/open-sababu.js";
import type { Analysis } from "../../domain/analysis.js";
import type { Caller } from "../../domain/caller.js";
import { CATEGORIES } from "../../domain/category.js";
import { DAY_MS } from "../../domain/day.js";
import { sampleAnalysis, sampleFinding } from "../../store/testing/sample-analysis.js";
import type { FeedbackInput } from "../feedback.js";

export const agronomist = (name = "agronomist"): Caller => ({ name, role: "agronomist", factory_id: null, site: null });
export const TO_WEATHER: FeedbackInput = { action: "correct", correct_category: "weather" };
export const CONFIRM: FeedbackInput = { action: "confirm" };
export const FROSTY = { highland: 1, cold_night: 1 };

export function movableClock(start = "2024-06-02T00:00:00Z") {
  let time = Date.parse(start);
  return {
    now: () => new Date(time),
    passDays(days: number): void {
      time += days * DAY_MS;
    },
  };
}

/** An invented case that the defaults call disease. */
export function calledDisease(
  id: string,
  features: Record<string, number> = {},
  fields: Partial<Analysis> = {},
): Analysis {
  const route_to = ["disease_detection"];
  const analysis = sampleAnalysis({
    id,
    type: "disease_detection",
    farmer_id: `farmer-${id}`,
    diagnosis: sampleFinding({ category: "disease", condition: "brown_blight" }),
    triage: { category: "disease", route_to, also_check: [], confidence: 0.8, reasoning: "Spots.", version: "default" },
    features: {
      ...Object.fromEntries(CATEGORIES.map((each) => [`log_odds_${each}`, -2])),
      log_odds_disease: 1.4,
      ...features,
    },
    ...fields,
  });
  return { ...analysis, metadata: { ...analysis.metadata, analyzers_invoked: route_to } };
}

let made = 0;

/** Stores that many alike cases, gives each the same review, and returns their ids. */
export async function reviewMany(
  sababu: Sababu,
  count: number,
  features: Record<string, number>,
  input: FeedbackInput,
  fields: Partial<Analysis> = {},
): Promise<string[]> {
  const cases = Array.from({ length: count }, () => calledDisease(`case-${made++}`, features, fields));
  await sababu.store.analyses.add(cases);
  await Promise.all(cases.map(({ id }) => sababu.learning.giveFeedback(id, input, agronomist())));
  return cases.map(({ id }) => id);
}
