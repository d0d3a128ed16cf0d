import type { LearningSettings } from "../config/learning-settings.js";
import { groupBy } from "../domain/group-by.js";
import { circumstancesOf } from "./circumstances.js";
import { digest } from "./digest.js";
import { causeOf, correctionOf, type Feedback, isVerified } from "./feedback.js";
import type { Disagreement, Pattern, PatternReport } from "./reports.js";
import { caseKeyOf, commonest } from "./reviewed-cases.js";

type Vote = { review: Feedback; correction: string | null; circumstances: string[] };

const list = new Intl.ListFormat("en-GB");
const spaced = (name: string): string => name.replaceAll("_", " ");
const having = (votes: Vote[], wanted: string[]): Vote[] =>
  votes.filter((vote) => wanted.every((each) => vote.circumstances.includes(each)));
const caseCount = (votes: Vote[]): number => new Set(votes.map((vote) => caseKeyOf(vote.review))).size;

function describe(from: string, to: string, defining: string[], votes: Vote[]): Pattern {
  const agreeing = votes.filter((vote) => vote.correction === to);
  const circumstances = (agreeing[0]?.circumstances ?? []).filter(
    (each) => having(agreeing, [each]).length === agreeing.length,
  );
  const condition = commonest(agreeing.map(({ review }) => review.feedback.correct_condition));
  const where = circumstances.length > 0 ? ` with ${list.format(circumstances)}` : "";
  const named = condition === null || condition === to ? "" : ` (${spaced(condition)})`;
  return {
    id: digest([from, to, defining]).slice(0, 12),
    from,
    to,
    condition,
    circumstances,
    description: `Cases called ${spaced(from)}${where} were corrected to: ${spaced(to)}${named}, in ${agreeing.length} of ${votes.length} reviews.`,
    corrections: agreeing.length,
    votes: votes.length,
    agreement: agreeing.length / votes.length,
    verified: agreeing.filter(({ review }) => isVerified(review)).length,
    diagnosis_ids: [...new Set(agreeing.map(({ review }) => review.diagnosis_id))],
  };
}

/** No circumstance, then each one, then each pair: a longer search would find patterns in chance. */
function possibleScopes(corrections: Vote[], least: number): string[][] {
  const common = [...new Set(corrections.flatMap((vote) => vote.circumstances))]
    .filter((each) => having(corrections, [each]).length >= least)
    .sort();
  const pairs = common.flatMap((first, index) => common.slice(index + 1).map((second) => [first, second]));
  return [[], ...common.map((each) => [each]), ...pairs];
}

/** Takes the scope that explains most corrections, then looks again among those that are left. */
function patternsOf(
  from: string,
  to: string,
  votes: Vote[],
  settings: LearningSettings,
): Omit<PatternReport, "disagreements"> {
  const patterns: Pattern[] = [];
  let open = votes;
  for (;;) {
    const corrections = open.filter((vote) => vote.correction === to);
    const [best] = possibleScopes(corrections, settings.min_corrections)
      .map((scope) => ({ scope, agreeing: having(corrections, scope), within: having(open, scope) }))
      .filter(({ agreeing }) => caseCount(agreeing) >= settings.min_corrections)
      .filter(({ agreeing, within }) => agreeing.length / within.length > settings.min_agreement)
      .sort((a, b) => b.agreeing.length - a.agreeing.length || a.within.length - b.within.length);
    if (best === undefined) {
      const shared = describe(from, to, [], corrections).circumstances;
      return { patterns, emerging: corrections.length > 1 ? [describe(from, to, shared, having(open, shared))] : [] };
    }
    patterns.push(describe(from, to, best.scope, best.within));
    const explained = new Set(best.within);
    open = open.filter((vote) => !explained.has(vote));
  }
}

function disagreementsIn(feedback: Feedback[]): Disagreement[] {
  return [...groupBy(feedback, (review) => review.diagnosis_id)].flatMap(([diagnosis_id, reviews]) => {
    if (new Set(reviews.map(correctionOf)).size < 2) return [];
    const votes = reviews.map((review) => ({
      agronomist_id: review.feedback.agronomist_id,
      category: correctionOf(review) ?? causeOf(review) ?? "inconclusive",
      basis: review.feedback.basis,
    }));
    return { diagnosis_id, votes };
  });
}

/** Groups alike corrections. Every other review of such a case, a confirmation too, counts against. */
export function findPatterns(feedback: Feedback[], settings: LearningSettings): PatternReport {
  const all = feedback.map((review) => ({
    review,
    correction: correctionOf(review),
    circumstances: circumstancesOf(review.features),
  }));
  const found = [...groupBy(all, ({ review }) => review.original_diagnosis.category ?? "inconclusive")].flatMap(
    ([from, votes]) =>
      [...new Set(votes.flatMap((vote) => vote.correction ?? []))].map((to) => patternsOf(from, to, votes, settings)),
  );
  const largestFirst = (a: Pattern, b: Pattern): number => b.corrections - a.corrections || a.id.localeCompare(b.id);
  return {
    patterns: found.flatMap((each) => each.patterns).sort(largestFirst),
    emerging: found.flatMap((each) => each.emerging).sort(largestFirst),
    disagreements: disagreementsIn(feedback),
  };
}
