import type { LearningSettings } from "../config/learning-settings.js";
import { ANALYZER_OF_CATEGORY, byCategory, CATEGORIES, type Category } from "../domain/category.js";
import { DEFAULT_TRIAGE_VERSION, type TriageWeights } from "../domain/triage-version.js";
import { analyzerChanges } from "./feedback.js";
import type { ReviewedCase } from "./reviewed-cases.js";

type Sample = { features: Record<string, number>; contributed: boolean; weight: number; logOdds: number };
type Term = { name: string; start: number; change: number; cells: { sample: Sample; value: number }[] };

const MAX_ROUNDS = 200;
const SETTLED = 1e-3;
const MAX_STEP = 1;

/** Whether the reviews say that this cause contributed. Null where they leave it open: causes can coincide. */
function contributed({ cause, reviews, latest }: ReviewedCase, category: Category): boolean | null {
  if (cause === category) return true;
  const analyzer = ANALYZER_OF_CATEGORY[category];
  const changes = reviews.map(analyzerChanges);
  if (changes.every(({ removed }) => removed.includes(analyzer))) return false;
  const addedForCause = CATEGORIES.some((each) => each === cause && ANALYZER_OF_CATEGORY[each] === analyzer);
  // Of two categories that share an analyzer, adding it speaks for the first.
  const first = CATEGORIES.find((each) => ANALYZER_OF_CATEGORY[each] === analyzer);
  if (!addedForCause && changes.every(({ added }) => added.includes(analyzer))) return first === category || null;
  const { category: shown, secondary_categories } = latest.original_diagnosis;
  return cause === null || (cause === shown && secondary_categories.includes(category)) ? null : false;
}

function termsOf(samples: Sample[], defaults: Record<string, number>): Term[] {
  const terms = new Map<string, Term>(
    Object.entries(defaults).map(([name, start]) => [name, { name, start, change: 0, cells: [] }]),
  );
  for (const sample of samples) {
    for (const [name, value] of Object.entries({ ...sample.features, bias: 1 })) {
      const term = terms.get(name) ?? { name, start: 0, change: 0, cells: [] };
      terms.set(name, term);
      if (value !== 0) term.cells.push({ sample, value });
      sample.logOdds += term.start * value;
    }
  }
  return [...terms.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** One Newton step on one weight, under an elastic-net pull towards its default. Gives how far it moved. */
function step(term: Term, settings: LearningSettings): number {
  const { reviewer_error: error, change_threshold, pull_to_defaults } = settings;
  let slope = 0;
  let curvature = 0;
  for (const { sample, value } of term.cells) {
    const probability = 1 / (1 + Math.exp(-sample.logOdds));
    // A wrong review names one of the other causes, so it drops a true one more often than it adds a given false one.
    const [ifTrue, ifFalse] = sample.contributed ? [1 - error, error / 4] : [error, 1 - error / 4];
    const believed = (probability * ifTrue) / (probability * ifTrue + (1 - probability) * ifFalse || 1);
    slope += sample.weight * (believed - probability) * value;
    curvature += sample.weight * probability * (1 - probability) * value * value;
  }
  const pull = curvature * term.change + slope;
  const wanted = (Math.sign(pull) * Math.max(0, Math.abs(pull) - change_threshold)) / (curvature + pull_to_defaults);
  const move = Math.max(-MAX_STEP, Math.min(MAX_STEP, wanted - term.change));
  term.change += move;
  if (move !== 0) for (const { sample, value } of term.cells) sample.logOdds += move * value;
  return Math.abs(move);
}

/**
 * A logistic regression for each category, held to the default weights: one moves only as far as the reviews
 * insist. The bias and the weight on the evidence's own log-odds are the calibration.
 */
export function fitWeights(cases: ReviewedCase[], settings: LearningSettings): TriageWeights {
  return byCategory((category) => {
    const samples = cases.flatMap((each): Sample[] => {
      const [features, label] = [each.latest.features, contributed(each, category)];
      const weight = each.verified ? settings.verified_weight : 1;
      return features === null || label === null ? [] : [{ features, contributed: label, weight, logOdds: 0 }];
    });
    const terms = termsOf(samples, DEFAULT_TRIAGE_VERSION.weights[category]);
    // Doubting reviewers from the start would explain away every correction of a confident mistake.
    for (const stage of [{ ...settings, reviewer_error: 0 }, settings]) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        if (Math.max(...terms.map((term) => step(term, stage))) < SETTLED) break;
      }
    }
    const weights = terms.map(({ name, start, change }) => [name, Number((start + change).toFixed(3))] as const);
    return Object.fromEntries(weights.filter(([, weight]) => weight !== 0));
  });
}
