import type { Catalogue } from "../../catalogue/condition.js";
import type { Config } from "../../config/config-schema.js";
import type { Evidence, Finding } from "../../domain/analysis.js";
import type { Category } from "../../domain/category.js";
import { isCritical } from "../../domain/grading.js";
import type { Severity } from "../../domain/severity.js";
import type { Assessment } from "../analyzer.js";
import type { DiagnosisContext } from "../context.js";
import { counted, fieldEvent, graderNoted, lengthOfTime, ownFigure } from "../evidence/describe.js";
import type { SharedFigure } from "../evidence/figure.js";
import { mean, rounded } from "../evidence/statistics.js";

/** All that an analyzer looks at. */
export type Subject = { context: DiagnosisContext; assessment: Assessment; config: Config; catalogue: Catalogue };

/** The part of a finding that differs from one analyzer to the next. */
export type Draft = Pick<Finding, "condition" | "sub_type" | "extent" | "details" | "evidence">;

function severityOf({ context, assessment, config }: Subject, category: Category): Severity {
  const { lost } = assessment.accounts[category];
  const { moderate_from, high_from } = config.reasoning.severity;
  if (lost < moderate_from) return "low";
  if (context.deliveries.some((delivery) => isCritical(delivery, config.grading))) return "critical";
  return lost < high_from ? "moderate" : "high";
}

export function findingOf(subject: Subject, category: Category, draft: Draft): Finding {
  const { condition, sub_type, extent, details, evidence } = draft;
  const bags = subject.context.deliveries.length;
  const repeated = bags > 1 ? [{ kind: "repeated", text: `${counted(bags, "bag")} within a day were poor` }] : [];
  const lead = subject.assessment.observations.slice(0, 1);
  return {
    category,
    condition,
    sub_type,
    confidence: rounded(subject.assessment.probabilities[category], 2),
    severity: severityOf(subject, category),
    extent,
    details,
    evidence: [...(evidence.length > 0 ? evidence : lead), ...repeated],
    citations: [],
    reasoned_by: "evidence",
  };
}

/** The figures that a cause moves, where today's count has them; else the quality figure that it does have. */
export function figureEvidence({ assessment, config }: Subject, figures: SharedFigure[]): Evidence[] {
  const { coarse_above, banji_above, damaged_above } = config.reasoning.technique;
  const marks: Partial<Record<SharedFigure, number>> = {
    coarse: coarse_above,
    banji: banji_above,
    damaged: damaged_above,
  };
  const lines = figures.flatMap((figure) => {
    const comparison = assessment.comparisons.find((each) => each.figure === figure);
    if (!comparison) return [];
    const { kind, text } = ownFigure(comparison);
    const mark = marks[figure] ?? Number.POSITIVE_INFINITY;
    return [{ kind, text: comparison.today > mark ? `${text}. Over ${mark}% counts as high` : text }];
  });
  return lines.length > 0 ? lines : assessment.observations.slice(0, 1);
}

const DAYS_AVERAGED = 5;
const CLEAR_FALL_POINTS = 3;

/**
 * How far a figure has moved in the farm's own rows since the cause began, or since its first ones. A fitted course can
 * reach back before the record, and then tells of a change that nobody saw.
 */
function changeSeen({ assessment, context }: Subject, category: Category, figure: SharedFigure): number | null {
  const days = [...context.history, ...context.window].filter((day) => day.figures[figure] !== null);
  const began = (days.at(-1)?.day ?? 0) - (assessment.accounts[category].course?.days ?? 0);
  const untroubled = days.filter(({ day }) => day < began).slice(-2 * DAYS_AVERAGED);
  const before = untroubled.length > 0 ? untroubled : days.slice(0, Math.min(DAYS_AVERAGED, days.length / 2));
  const since = days.filter(({ day }) => day > (before.at(-1)?.day ?? day)).slice(-DAYS_AVERAGED);
  const level = (some: typeof days): number => mean(some.map((day) => day.figures[figure] ?? 0));
  return since.length === 0 ? null : level(since) - level(before);
}

/** Weight is noisy, so it is quoted only where the run of deliveries shows a change. */
export function weightEvidence(subject: Subject, category: Category): Evidence[] {
  const { shifts, course } = subject.assessment.accounts[category];
  const percent = (shift: number): number => Math.round(100 * (Math.exp(shift) - 1));
  const [fitted, change] = [percent(shifts.log_weight ?? 0), percent(changeSeen(subject, category, "log_weight") ?? 0)];
  if (fitted * change <= 0 || Math.min(Math.abs(fitted), Math.abs(change)) < 15 || (course?.days ?? 0) < 3) return [];
  return [
    { kind: "weight", text: `Deliveries have become about ${Math.abs(change)}% ${change > 0 ? "heavier" : "lighter"}` },
  ];
}

export function courseEvidence(subject: Subject, category: Category): Evidence[] {
  const { assessment, context } = subject;
  const { course } = assessment.accounts[category];
  const [first, today] = [context.history[0]?.day, context.window.at(-1)?.day ?? 0];
  if (!course || first === undefined || assessment.graded_before === 0) {
    return [{ kind: "missing_data", text: "This farm has no earlier count to compare with" }];
  }
  const recorded = today - first;
  const span =
    course.days >= recorded ? `all the ${lengthOfTime(recorded)} on record` : `about ${lengthOfTime(course.days)}`;
  const sudden =
    course.days === 0
      ? "The change came at once, with this delivery"
      : `The change came at once, and has lasted ${span}`;
  const level = course.days >= recorded && (changeSeen(subject, category, "loss") ?? 0) < CLEAR_FALL_POINTS;
  const text =
    course.gradual && !level
      ? `The change has built up over ${span}`
      : course.days >= recorded
        ? `It has been so for ${span}`
        : sudden;
  return [{ kind: "history", text }];
}

export function noteEvidence({ assessment, catalogue }: Subject, category: Category): Evidence[] {
  const pointing = assessment.symptoms.filter((id) => (catalogue.symptoms.get(id)?.points_to[category] ?? 0) >= 0.25);
  return graderNoted(pointing, catalogue);
}

export function eventEvidence({ context }: Subject, kind: string): Evidence[] {
  const event = context.field_events.findLast((each) => each.kind === kind);
  return event ? [fieldEvent(event, context.window.at(-1)?.day ?? 0)] : [];
}
