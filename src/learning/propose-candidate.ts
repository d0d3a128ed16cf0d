import { ANALYZER_OF_CATEGORY, isCategory } from "../domain/category.js";
import { circumstancesOf } from "./circumstances.js";
import { digest } from "./digest.js";
import { causeOf, correctionOf, type Feedback, isVerified, NO_PROBLEM } from "./feedback.js";
import { fitWeights } from "./fit-weights.js";
import type { LearningParts } from "./parts.js";
import type { Pattern } from "./reports.js";
import { type ReviewedCase, reviewedCases } from "./reviewed-cases.js";
import type { StoredExample, StoredVersion, VersionBook } from "./version-book.js";

type Example = Omit<StoredExample, "id" | "version">;

async function exampleOf(review: Feedback, pattern: Pattern, { gateway, store }: LearningParts): Promise<Example[]> {
  const category = causeOf(review) ?? review.original_diagnosis.category;
  if (category === null || category === NO_PROBLEM) return [];
  const redacted = async (text?: string | null): Promise<string> =>
    text ? String((await gateway.redact(text)).value) : "";
  const summary = await redacted((await store.analyses.get(review.diagnosis_id))?.evidence_summary);
  const notes = await redacted(review.feedback.notes);
  const example = {
    input: `Circumstances: ${circumstancesOf(review.features).join("; ") || "none recorded"}. ${summary}`.trim(),
    category,
    analyzers: review.feedback.correct_analyzers ?? (isCategory(category) ? [ANALYZER_OF_CATEGORY[category]] : []),
    explanation: `${pattern.description}${notes && ` A reviewer noted: ${notes}`}`,
  };
  return [{ factory_id: review.factory_id, farmer_id: review.farmer_id, example }];
}

/** For each pattern, the cases that were seen in the field and explained, from different farms. */
async function chooseExamples(patterns: Pattern[], cases: ReviewedCase[], parts: LearningParts): Promise<Example[]> {
  const { examples_per_pattern, max_examples } = parts.config.learning;
  const merit = (review: Feedback): number => (isVerified(review) ? 2 : 0) + (review.feedback.notes ? 1 : 0);
  const reviews = cases.flatMap((each) => each.reviews).sort((a, b) => merit(b) - merit(a));
  const examples: Example[] = [];
  for (const pattern of patterns) {
    const farms = new Set<string | null>();
    for (const review of reviews) {
      if (farms.size >= examples_per_pattern || examples.length >= max_examples) break;
      const belongs = correctionOf(review) === pattern.to && pattern.diagnosis_ids.includes(review.diagnosis_id);
      if (!belongs || farms.has(review.farmer_id)) continue;
      farms.add(review.farmer_id);
      examples.push(...(await exampleOf(review, pattern, parts)));
    }
  }
  return examples;
}

/** Makes the next version and starts its shadow test, if there is anything new to learn. `note` says why or why not. */
export async function proposeCandidate(
  feedback: Feedback[],
  patterns: Pattern[],
  book: VersionBook,
  parts: LearningParts,
): Promise<{ version: string | null; note: string }> {
  const settings = parts.config.learning;
  const waiting = await book.candidate();
  if (waiting)
    return { version: null, note: `No new candidate while ${waiting.id} is being tested or awaits a decision.` };

  const earlier = await book.newestFirst();
  const learnable = feedback.filter((review) => review.features !== null);
  const tried = new Set(earlier[0]?.review_hashes);
  const fresh = learnable.filter((review) => !tried.has(review.log_hash));
  const inPatterns = new Set(patterns.flatMap((pattern) => pattern.diagnosis_ids));
  if (fresh.length < settings.min_reviews_to_refit && !fresh.some((review) => inPatterns.has(review.diagnosis_id))) {
    const note = `No candidate: it takes a pattern with new reviews, or ${settings.min_reviews_to_refit} new reviews; there are ${fresh.length}.`;
    return { version: null, note };
  }

  const cases = reviewedCases(learnable);
  const examples = await chooseExamples(patterns, cases, parts);
  const version: StoredVersion = {
    id: `v${earlier.length + 1}`,
    parent: (await book.state()).active,
    created_at: parts.clock.now().toISOString(),
    weights: fitWeights(cases, settings),
    patterns: patterns.map((pattern) => pattern.id),
    examples_hash: digest(examples.map((each) => each.example)),
    cases: cases.map((each) => each.key),
    review_hashes: learnable.map((review) => review.log_hash),
  };
  // Looked at again after the list was read: a replica that got there first has either this name, or a candidate.
  if ((await book.candidate()) || !(await book.stored.insert(version))) {
    return { version: null, note: "Another run has just made the candidate." };
  }
  await book.examples.put(
    ...examples.map((each, index) => ({
      id: `${version.id}/${String(index).padStart(3, "0")}`,
      version: version.id,
      ...each,
    })),
  );
  await parts.gateway.record("candidate", {
    version: version.id,
    parent: version.parent,
    content_hash: digest(version),
  });
  return {
    version: version.id,
    note: `${version.id} learned from ${learnable.length} reviews, and its shadow test has begun.`,
  };
}
