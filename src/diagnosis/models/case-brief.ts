import type { Evidence } from "../../domain/analysis.js";
import type { JsonObject } from "../../domain/json.js";
import type { ModelRequest } from "../../ports/gateway.js";
import type { Case, Deadline } from "../model-reasoner.js";

export type NumberedEvidence = { id: string; text: string };

export function numbered(evidence: Evidence[]): NumberedEvidence[] {
  return [...new Set(evidence.map(({ text }) => text))].map((text, index) => ({ id: `E${index + 1}`, text }));
}

/** What every prompt is told of a case. */
export function caseContext({ context, assessment }: Case, evidence: NumberedEvidence[]): JsonObject {
  const words = context.deliveries.flatMap(({ quality_issues, notes }) => [...quality_issues, notes ?? ""]);
  const odds = Object.entries({ ...assessment.probabilities, chance: assessment.chance });
  return {
    // Not on any allow-list. They are here so that they are recognised in the graders' words.
    factory_id: context.factory_id,
    farmer_id: context.farmer_id,
    region: context.region_id,
    country: context.country,
    altitude_m: context.altitude_m,
    day: context.day,
    evidence,
    probabilities: Object.fromEntries(odds.map(([cause, probability]) => [cause, Number(probability.toFixed(2))])),
    graders_words: [...new Set(words.filter((text) => text !== ""))],
  };
}

export function caseRequest(
  { id, context }: Case,
  deadline: Deadline,
): Pick<ModelRequest, "user" | "record"> & Deadline {
  return { user: "diagnosis", record: { type: "Analysis", name: id, factory_id: context.factory_id }, ...deadline };
}
