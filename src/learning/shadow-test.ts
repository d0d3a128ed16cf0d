import type { LearningSettings } from "../config/learning-settings.js";
import { DAY_MS } from "../domain/day.js";
import type { TriageVersion } from "../domain/triage-version.js";
import { type Feedback, NO_PROBLEM } from "./feedback.js";
import { pairedInterval, percent, rateOf } from "./intervals.js";
import { disagree, likeliestCause } from "./likeliest-cause.js";
import type { LearningParts, ShadowAnswer } from "./parts.js";
import { recentDiagnoses } from "./recent-diagnoses.js";
import type { ShadowResult } from "./reports.js";
import { reviewedCases } from "./reviewed-cases.js";
import type { StoredVersion, VersionBook } from "./version-book.js";

/** Whether each version got one case right. */
export type Trial = { current: boolean; candidate: boolean };
type Comparison = Omit<ShadowResult, "started_at" | "ends_at" | "live_cases" | "changed_cases" | "model_cases">;

// The weekly job must find a week complete even if it starts a little earlier, or the clocks went forward.
const SLACK_DAYS = 2 / 24;

export function compare(trials: Trial[], days: number, settings: LearningSettings): Comparison {
  const cases = trials.length;
  const wins = trials.filter((trial) => trial.candidate && !trial.current).length;
  const losses = trials.filter((trial) => trial.current && !trial.candidate).length;
  const [low, high] = pairedInterval(wins, losses, cases);
  const figures = {
    reviewed_cases: cases,
    current_accuracy: rateOf(trials.map((trial) => trial.current)).rate,
    candidate_accuracy: rateOf(trials.map((trial) => trial.candidate)).rate,
    difference: cases === 0 ? null : (wins - losses) / cases,
    interval: cases === 0 ? null : ([low, high] as [number, number]),
  };
  const score =
    `It was right on ${percent(figures.candidate_accuracy)} of ${cases} reviewed cases against ${percent(figures.current_accuracy)}` +
    ` (95% interval of the gain: ${Math.round(low * 100)} to ${Math.round(high * 100)} points).`;
  const result = (verdict: ShadowResult["verdict"], reason: string): Comparison => ({ verdict, reason, ...figures });

  if (cases < settings.shadow_min_cases) {
    return result(
      "not_yet",
      `It needs ${settings.shadow_min_cases} reviewed cases that it did not learn from, and has ${cases}.`,
    );
  }
  if (high < 0) return result("worse", score);
  if (days + SLACK_DAYS < settings.shadow_days)
    return result("not_yet", `Its ${settings.shadow_days} days are not over. ${score}`);
  if (low > 0) return result("better", score);
  if (wins < losses) return result("worse", score);
  if (wins === losses || days + SLACK_DAYS >= settings.shadow_max_days) return result("no_better", score);
  return result("not_yet", `It is ahead, but that could be chance. ${score}`);
}

/** Each answer is kept, so that no case is paid for twice. */
async function modelAnswer(
  id: string,
  version: TriageVersion,
  parts: LearningParts,
  signal?: AbortSignal,
): Promise<ShadowAnswer | null> {
  const answers = parts.store.records<ShadowAnswer & { id: string }>("shadow_answers");
  const key = `${version.version}/${id}`;
  const kept = await answers.get(key);
  if (kept) return kept;
  const analysis = await parts.store.analyses.get(id);
  const answer = analysis && (await parts.modelTriage(analysis, version, signal));
  if (answer) await answers.insert({ id: key, ...answer });
  return answer;
}

/** Runs a candidate beside its parent. Nothing that it says reaches a diagnosis. */
export async function shadowTest(
  stored: StoredVersion,
  feedback: Feedback[],
  book: VersionBook,
  parts: LearningParts,
  signal?: AbortSignal,
): Promise<ShadowResult> {
  const settings = parts.config.learning;
  const [current, candidate] = [await book.triage(stored.parent), await book.triage(stored.id)];
  const differ = (features: Record<string, number>): boolean => disagree(features, current.weights, candidate.weights);
  const computed = (features: Record<string, number>): string[] =>
    [current, differ(features) ? candidate : current].map(({ weights }) => likeliestCause(features, weights));
  const learned = new Set(stored.cases);
  const trials: Trial[] = [];
  let model_cases = 0;
  for (const { key, cause, latest } of reviewedCases(feedback)) {
    if (learned.has(key) || cause === null || latest.features === null) continue;
    signal?.throwIfAborted();
    // A model's triage always names a cause, so it cannot be scored where there was none.
    const ask = parts.gateway.hasModel("fast") && cause !== NO_PROBLEM;
    const before = ask ? await modelAnswer(latest.diagnosis_id, current, parts, signal) : null;
    const after = before && (await modelAnswer(latest.diagnosis_id, candidate, parts, signal));
    const byModel = before && after && (before.by_model || after.by_model);
    const [old, next] = byModel ? [before.category, after.category] : computed(latest.features);
    if (byModel) model_cases++;
    trials.push({ current: old === cause, candidate: next === cause });
  }

  const started = Date.parse(stored.created_at);
  const live = (await recentDiagnoses({ updated_since: stored.created_at }, parts)).flatMap((analysis) =>
    analysis.features && Date.parse(analysis.created_at) > started ? [analysis.features] : [],
  );
  return {
    ...compare(trials, (parts.clock.now().getTime() - started) / DAY_MS, settings),
    started_at: stored.created_at,
    ends_at: new Date(started + settings.shadow_days * DAY_MS).toISOString(),
    live_cases: live.length,
    changed_cases: live.filter(differ).length,
    model_cases,
  };
}
