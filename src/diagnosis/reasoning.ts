import type { Analysis, Finding, Triage } from "../domain/analysis.js";
import type { Day } from "../domain/day.js";
import type { DaySummary, Place } from "../domain/day-summary.js";
import type { Delivery } from "../domain/delivery.js";
import type { TriageVersion } from "../domain/triage-version.js";
import type { Gathered } from "../ports/outside-sources.js";
import type { SeasonReader } from "../ports/season-store.js";
import type { Analyzer, Assessment } from "./analyzer.js";
import type { LayerOptions } from "./archive/share-districts.js";
import type { DiagnosisContext } from "./context.js";

/**
 * Reads contexts for one pass over the store, remembering the last few farmers and places. It is quickest when
 * windows come in order of region, collection point and farmer. Make a new one once the store has changed.
 */
export type ContextReader = {
  /** `photos` comes back empty, for the caller to fill. */
  read(deliveries: Delivery[], gathered?: Gathered): Promise<DiagnosisContext>;
};

export type Verdict = Pick<
  Analysis,
  "status" | "diagnosis" | "secondary_diagnoses" | "combined_confidence" | "evidence_summary"
>;

/** The steps of a diagnosis. All but the reader are plain functions of their arguments. */
export type Reasoning = {
  summariseDay(day: Day, deliveries: Delivery[], kind?: Place["kind"]): DaySummary;
  /** Brings a factory's stored layers up to date with its day summaries. A context is read from them. */
  updateLayers(factory_id: string, options?: LayerOptions): Promise<void>;
  /** A digest of all that the layers rest on, other than records. */
  layerRules(): string;
  contextReader(season: SeasonReader): ContextReader;
  assess(context: DiagnosisContext, version: TriageVersion): Assessment;
  triage(assessment: Assessment, version: TriageVersion): Triage;
  /** The names of the analyzers that a triage calls for. */
  route(triage: Triage): string[];
  analyzers: Analyzer[];
  /** Null stands for no analyzer having finished. */
  aggregate(findings: Finding[] | null, context: DiagnosisContext, assessment: Assessment): Verdict;
};
