import { CATEGORIES } from "../domain/category.js";
import { scoreCategories, type TriageWeights } from "../domain/triage-version.js";
import { NO_PROBLEM } from "./feedback.js";

/** What the computed triage comes to: the likeliest cause, if it is likelier than not. */
export function likeliestCause(features: Record<string, number>, weights: TriageWeights): string {
  const scores = scoreCategories(features, weights);
  const best = CATEGORIES.reduce((a, b) => (scores[b] > scores[a] ? b : a));
  return scores[best] >= 0.5 ? best : NO_PROBLEM;
}
