import {
  courseEvidence,
  type Draft,
  eventEvidence,
  figureEvidence,
  noteEvidence,
  type Subject,
  weightEvidence,
} from "./draft.js";
import { conditionsOf, likeliestCondition, symptomsFor } from "./likeliest-condition.js";

// Yellowing fits most shortages, so a nutrient is named only when the words clearly single it out.
const SPECIFIC_FROM = 0.8;

export function soilDraft(subject: Subject): Draft {
  const nutrients = conditionsOf(subject, "soil").filter(({ id }) => id.endsWith("_deficiency"));
  const best = likeliestCondition(subject, nutrients, symptomsFor(subject, "soil"));
  const named = best && best.share >= SPECIFIC_FROM ? best.condition : null;
  return {
    condition: named?.id ?? "nutrient_deficiency",
    sub_type: named?.sub_type ?? null,
    extent: "farm",
    details: `The soil is suspected, most likely ${named?.name ?? "a nutrient shortage"}. Only a soil test can confirm it.`,
    evidence: [
      ...figureEvidence(subject, ["banji"]),
      ...courseEvidence(subject, "soil"),
      ...weightEvidence(subject, "soil"),
      ...noteEvidence(subject, "soil"),
      ...eventEvidence(subject, "fertiliser"),
    ],
  };
}
