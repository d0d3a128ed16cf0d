import { CATEGORIES, isCategory } from "../domain/category.js";
import { scoreCategories, type TriageWeights } from "../domain/triage-version.js";
import { NO_PROBLEM } from "./feedback.js";

type Features = Record<string, number>;

const LIKELY_FROM = 0.5;

/** What the computed triage comes to: the likeliest cause, if it is likelier than not. */
export function likeliestCause(features: Features, weights: TriageWeights): string {
  const scores = scoreCategories(features, weights);
  const best = CATEGORIES.reduce((a, b) => (scores[b] > scores[a] ? b : a));
  return scores[best] >= LIKELY_FROM ? best : NO_PROBLEM;
}

/**
 * Finding the same two causes in another order is no disagreement. Where both did act, a reviewer confirms the one
 * that was shown, so counting such cases would favour the active version whatever its merit.
 */
export function disagree(features: Features, one: TriageWeights, other: TriageWeights): boolean {
  const [first, second] = [likeliestCause(features, one), likeliestCause(features, other)];
  const finds = (weights: TriageWeights, cause: string): boolean =>
    isCategory(cause) && scoreCategories(features, weights)[cause] >= LIKELY_FROM;
  return first !== second && !(finds(one, second) && finds(other, first));
}
