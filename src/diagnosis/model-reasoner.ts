import type { Citation, Finding, Triage } from "../domain/analysis.js";
import type { TriageVersion } from "../domain/triage-version.js";
import type { Analyzer, Assessment } from "./analyzer.js";
import type { DiagnosisContext } from "./context.js";

export type Case = { id: string; context: DiagnosisContext; assessment: Assessment };

/** `degraded` says why the computed value stands, when a model was asked and gave nothing usable. */
export type Reasoned<T> = { value: T; degraded: string | null };

export type Deadline = { deadline_ms: number; signal: AbortSignal };

/** A model's second look at what the evidence gave. */
export type ModelReasoner = {
  /** False when no model would be asked, so that the case needs no checkpoints. */
  wants(subject: Case): boolean;
  triage(subject: Case, computed: Triage, version: TriageVersion, deadline: Deadline): Promise<Reasoned<Triage>>;
  analyse(
    subject: Case,
    analyzer: Analyzer,
    computed: Finding[],
    passages: Citation[],
    deadline: Deadline,
  ): Promise<Reasoned<Finding[]>>;
};
