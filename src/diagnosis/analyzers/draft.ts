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
import { rounded } from "../evidence/statistics.js";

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
    return [{ kind, text: comparison.today > mark ? `${text}; the mark is ${mark}%` : text }];
  });
  return lines.length > 0 ? lines : assessment.observations.slice(0, 1);
}

/** Weight is noisy, so it is quoted only where the run of deliveries shows a change. */
export function weightEvidence({ assessment }: Subject, category: Category): Evidence[] {
  const known = assessment.comparisons.some((each) => each.figure === "log_weight" && each.own_normal !== null);
  const { shifts, course } = assessment.accounts[category];
  const change = Math.round(100 * (Math.exp(shifts.log_weight ?? 0) - 1));
  if (!known || Math.abs(change) < 15 || (course?.days ?? 0) < 3) return [];
  return [
    { kind: "weight", text: `Deliveries have become about ${Math.abs(change)}% ${change > 0 ? "heavier" : "lighter"}` },
  ];
}

export function courseEvidence({ assessment, context }: Subject, category: Category): Evidence[] {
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
  const text = course.gradual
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
