import type { Evidence } from "../../domain/analysis.js";
import { evidenceOf } from "../../wording/evidence.js";
import { usualFigure } from "../evidence/compare.js";
import { fieldEvent, graderWrote, ownFigure } from "../evidence/describe.js";
import type { ShownFigure } from "../evidence/figure.js";
import type { PastDelivery } from "../evidence/past-delivery.js";
import { BEARS_FROM, LEAST_HISTORY } from "../evidence/probabilities.js";
import { mean } from "../evidence/statistics.js";
import { farmsJudged } from "../evidence/summarise-day.js";
import { extentOf, type Subject } from "./draft.js";

const DAYS_IN = { day: 1, week: 7, month: 30 };
const ALIKE_WITHIN_POINTS = 7;
const SUDDEN_FROM_SHARE = 0.6;
const RECENT_NOTE_DAYS = 21;
const DELIVERIES_AVERAGED = 5;
const CLEAR_WEIGHT_PERCENT = 15;

/** Those of these figures that today's count has. */
export function figureEvidence({ assessment, config }: Subject, figures: ShownFigure[]): Evidence[] {
  const { coarse_above, banji_above, damaged_above } = config.reasoning.technique;
  const marks: Partial<Record<ShownFigure, number>> = {
    coarse: coarse_above,
    banji: banji_above,
    damaged: damaged_above,
  };
  return figures.flatMap((figure) => {
    const comparison = assessment.comparisons.find((each) => each.figure === figure);
    const mark = marks[figure];
    return comparison
      ? [ownFigure(comparison, { high: mark !== undefined && comparison.today > mark ? mark : null })]
      : [];
  });
}

/** The farm's latest deliveries before these, as far back as each showed the same cause. */
function runOf({ context, category }: Subject): PastDelivery[] {
  const { history } = context;
  const first = history.findLastIndex(({ suspected }) => suspected !== category) + 1;
  // The first coarse bag of a run looked like a miscount, until the next one came.
  const doubted = category === "technique" && history[first - 1]?.suspected === "measurement";
  return history.slice(doubted ? first - 1 : first);
}

/** Whether the first delivery of the run had already lost most of what today's has. */
function cameAtOnce({ context: { history, today } }: Subject, first: PastDelivery): boolean {
  const usual = usualFigure(history.slice(0, history.indexOf(first)), "loss");
  if (usual === null || first.figures.loss === null || today.figures.loss === null) return false;
  return first.figures.loss - usual >= SUDDEN_FROM_SHARE * (today.figures.loss - usual);
}

/** A farm's first few deliveries are too few for a cause to be suspected, but they may have been just as poor. */
function wasAlwaysSo(history: PastDelivery[], run: PastDelivery[]): boolean {
  const before = history.slice(0, history.length - run.length);
  const since = usualFigure(run, "loss") ?? Number.POSITIVE_INFINITY;
  return (
    before.length <= LEAST_HISTORY && before.every(({ figures }) => (figures.loss ?? 0) >= since - ALIKE_WITHIN_POINTS)
  );
}

export function courseEvidence(subject: Subject): Evidence[] {
  const { context, assessment, account } = subject;
  if (account.layer !== "farm") return [];
  if (assessment.graded_before === 0) return [evidenceOf("missing_data", "no_history")];
  const run = runOf(subject);
  if (!run[0]) return [evidenceOf("history", "first_sign")];
  const always = wasAlwaysSo(context.history, run);
  const days = context.today.day - (always ? (context.history[0] ?? run[0]) : run[0]).day;
  const unit = days < 14 ? "day" : days < 60 ? "week" : "month";
  const span = { days, unit, length: Math.round(days / DAYS_IN[unit]) };
  if (always) return [evidenceOf("history", "always_so", span)];
  const gradual = subject.category === "soil" || subject.category === "disease";
  return [evidenceOf("history", "lasting", { ...span, sudden: !gradual && cameAtOnce(subject, run[0]) })];
}

/** Weight is noisy, so it is quoted only where a run of deliveries shows a clear change in the way expected. */
export function weightEvidence(subject: Subject, heavier: boolean): Evidence[] {
  const { history, window } = subject.context;
  const run = runOf(subject);
  const weights = (some: PastDelivery[]): number[] =>
    some.map(({ figures }) => figures.log_weight).filter((weight) => weight !== null);
  const untroubled = weights(history.slice(0, history.length - run.length));
  const before =
    subject.category === "soil"
      ? untroubled.slice(0, 2 * DELIVERIES_AVERAGED)
      : untroubled.slice(-2 * DELIVERIES_AVERAGED);
  const since = weights([...run, ...window]).slice(-DELIVERIES_AVERAGED);
  if (before.length < 3 || since.length < 3) return [];
  const percent = Math.round(100 * (Math.exp(mean(since) - mean(before)) - 1)) * (heavier ? 1 : -1);
  return percent < CLEAR_WEIGHT_PERCENT ? [] : [evidenceOf("weight", "weight_change", { percent, heavier })];
}

/** The symptoms that bear on the category, with the grader's words: on these deliveries, or else lately in the same run. */
export function reportedSigns(subject: Subject): { words: Map<string, string>; earlier: boolean } {
  const { context, catalogue, category } = subject;
  const bearing = (deliveries: PastDelivery[]): Map<string, string> =>
    new Map(
      deliveries
        .flatMap(({ words }) => Object.entries(words))
        .filter(([symptom]) => (catalogue.symptoms.get(symptom)?.points_to[category] ?? 0) >= BEARS_FROM),
    );
  const now = bearing(context.window);
  if (now.size > 0) return { words: now, earlier: false };
  return {
    words: bearing(runOf(subject).filter(({ day }) => day >= context.today.day - RECENT_NOTE_DAYS)),
    earlier: true,
  };
}

export function noteEvidence(subject: Subject): Evidence[] {
  const { words, earlier } = reportedSigns(subject);
  return graderWrote([...words.values()], earlier);
}

export function eventEvidence({ context }: Subject, kind: string): Evidence[] {
  const event = context.field_events.findLast((each) => each.kind === kind);
  return event ? [fieldEvent(event, context.today.day)] : [];
}

/** Only neighbours whose own leaf rose in the same classes are claimed. */
export function neighbourEvidence({ context }: Subject, leaf: "overgrown" | "damaged"): Evidence[] {
  const { reading, collection_point_id } = context;
  const among = collection_point_id === null ? "region" : "collection_point";
  if (reading.lorry_count) return [evidenceOf("neighbours", "lorry_count")];
  const { others, [leaf]: affected } = reading.neighbours;
  return others === 0 || reading.poor_only
    ? []
    : [evidenceOf("neighbours", "neighbours_alike", { affected, others, among })];
}

/** What a shared cause cost, where there were others to show it. */
export function sharedEvidence(subject: Subject): Evidence[] {
  const { account, context } = subject;
  if (account.layer === "farm" || farmsJudged(context.region.summary) <= 1) return [];
  return [
    evidenceOf("region", "shared_cost", { points: Math.round(account.shared_points), extent: extentOf(subject) }),
  ];
}
