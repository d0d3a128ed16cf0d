import type { LearningSettings } from "../config/learning-settings.js";
import { CATEGORIES } from "../domain/category.js";
import { DAY_MS } from "../domain/day.js";
import { groupBy } from "../domain/group-by.js";
import { correctionOf, type Feedback, isVerified, NO_PROBLEM } from "./feedback.js";
import { findPatterns } from "./find-patterns.js";
import { percent, rateOf } from "./intervals.js";
import type { LearningParts } from "./parts.js";
import type { Accuracy, Alert, Metrics, Rate } from "./reports.js";
import { randomDraws } from "./review-queue.js";
import { type ReviewedCase, reviewedCases } from "./reviewed-cases.js";
import { DEFAULT, standingOf, type VersionBook } from "./version-book.js";

const NEW_FOR_DAYS = 7;

const corrected = ({ reviews }: ReviewedCase): boolean => 2 * reviews.filter(correctionOf).length > reviews.length;
const agreement = (reviews: Feedback[]): Rate => rateOf(reviewedCases(reviews).map((each) => !corrected(each)));

function accuracyOf(cases: ReviewedCase[]): Accuracy {
  const scored = cases.flatMap(({ cause, latest }) =>
    cause === null ? [] : { cause, said: latest.original_diagnosis.category ?? NO_PROBLEM },
  );
  const right = (some: typeof scored): Rate => rateOf(some.map(({ cause, said }) => cause === said));
  const categories = new Set([...CATEGORIES, ...scored.flatMap(({ cause, said }) => [cause, said])]);
  categories.delete(NO_PROBLEM);
  return {
    accuracy: right(scored),
    categories: [...categories].map((category) => ({
      category,
      precision: right(scored.filter(({ said }) => said === category)),
      recall: right(scored.filter(({ cause }) => cause === category)),
    })),
  };
}

function falls(before: Accuracy, after: Accuracy, since: string, settings: LearningSettings): Alert[] {
  const figures = ({ accuracy, categories }: Accuracy): Map<string, Rate> =>
    new Map([
      ["Accuracy", accuracy],
      ...categories.flatMap(({ category, precision, recall }): [string, Rate][] => [
        [`Precision for ${category}`, precision],
        [`Recall for ${category}`, recall],
      ]),
    ]);
  const earlier = figures(before);
  return [...figures(after)].flatMap(([name, now]): Alert[] => {
    const was = earlier.get(name);
    if (!was || Math.min(was.cases, now.cases) < settings.alert_min_cases) return [];
    if (Number(((was.rate ?? 0) - (now.rate ?? 0)).toFixed(9)) <= settings.accuracy_fall_alert) return [];
    const message = `${name} fell from ${percent(was.rate)} to ${percent(now.rate)} ${since} (${was.cases} and ${now.cases} cases).`;
    return [{ kind: "accuracy_fall", message }];
  });
}

export async function measure(feedback: Feedback[], book: VersionBook, parts: LearningParts): Promise<Metrics> {
  const settings = parts.config.learning;
  const daysAgo = (days: number): string => new Date(parts.clock.now().getTime() - days * DAY_MS).toISOString();
  const windowStart = daysAgo(settings.alert_days);
  const isRecent = (each: ReviewedCase): boolean => each.latest.feedback.timestamp >= windowStart;
  const state = await book.state();
  const triaged = feedback.filter((review) => review.original_classification.version !== null);
  const byVersion = groupBy(triaged, (review) => review.original_classification.version ?? DEFAULT);
  const casesOf = (version: string): ReviewedCase[] => reviewedCases(byVersion.get(version) ?? []);
  const alerts: Alert[] = [];

  const correction_rate = rateOf(reviewedCases(feedback).filter(isRecent).map(corrected));
  if (
    correction_rate.cases >= settings.alert_min_cases &&
    (correction_rate.rate ?? 0) > settings.correction_rate_alert
  ) {
    const share = `${percent(correction_rate.rate)} of ${correction_rate.cases} diagnoses`;
    const message = `Reviewers corrected ${share} in the last ${settings.alert_days} days, over the ${percent(settings.correction_rate_alert)} that calls for a look.`;
    alerts.push({ kind: "correction_rate", message });
  }

  const old = state.known_patterns.filter((each) => each.first_seen_at <= daysAgo(NEW_FOR_DAYS));
  for (const { id, description } of findPatterns(feedback, settings).patterns) {
    if (!old.some((each) => each.id === id)) alerts.push({ kind: "new_pattern", message: description });
  }

  const active = casesOf(state.active);
  const [lately, before] = [active.filter(isRecent), active.filter((each) => !isRecent(each))];
  alerts.push(...falls(accuracyOf(before), accuracyOf(lately), `in the last ${settings.alert_days} days`, settings));
  if (state.active !== DEFAULT) {
    const { parent } = await book.get(state.active);
    alerts.push(
      ...falls(accuracyOf(casesOf(parent)), accuracyOf(active), `between ${parent} and ${state.active}`, settings),
    );
  }

  const candidate = await book.candidate();
  const standing = candidate && standingOf(state, candidate.id);
  if (standing?.status === "ready") {
    const message = `${candidate?.id} won its shadow test and waits for a person to promote it. ${standing.shadow?.reason}`;
    alerts.push({ kind: "candidate_ready", message });
  }

  const drawn = new Set((await randomDraws(parts.store).list()).map(({ id }) => id));
  return {
    active_version: state.active,
    reviews: feedback.length,
    correction_rate,
    agreement: {
      desk: agreement(feedback.filter((review) => !isVerified(review))),
      verified: agreement(feedback.filter(isVerified)),
      random_sample: agreement(feedback.filter((review) => drawn.has(review.diagnosis_id))),
    },
    versions: [...new Set([state.active, ...byVersion.keys()])].map((version) => ({
      version,
      ...accuracyOf(casesOf(version)),
    })),
    alerts,
  };
}
