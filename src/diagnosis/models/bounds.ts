import type { Config } from "../../config/config-schema.js";
import type { Finding } from "../../domain/analysis.js";
import type { Assessment } from "../analyzer.js";

export const FARMERS_DOING = ["technique", "handling"] as const;

export function isFarmersDoing(category: string): boolean {
  return (FARMERS_DOING as readonly string[]).includes(category);
}

/** The evidence has settled on a cause, or on there being none. */
export function isSure({ probabilities, chance }: Assessment, config: Config): boolean {
  return Math.max(chance, ...Object.values(probabilities)) >= config.gateway.sure_probability;
}

function logOdds(probability: number): number {
  const inside = Math.min(0.999, Math.max(0.001, probability));
  return Math.log(inside / (1 - inside));
}

export type Opinion = { confidence: number; cites_evidence: boolean; saw_photos: boolean };

/** The computed confidence, moved towards the model's as far as a model is trusted to move it. */
export function boundedConfidence(finding: Finding, opinion: Opinion, assessment: Assessment, config: Config): number {
  if (isSure(assessment, config)) return finding.confidence;
  const reach = opinion.saw_photos ? config.gateway.max_shift_with_photos : config.gateway.max_shift;
  const blameless = finding.category === "weather" || finding.category === "disease";
  const mayRise = blameless && (opinion.cites_evidence || opinion.saw_photos);
  const wanted = logOdds(opinion.confidence) - logOdds(finding.confidence);
  const shift = Math.max(-reach, Math.min(mayRise ? reach : 0, wanted));
  if (shift === 0) return finding.confidence;
  const moved = Number((1 / (1 + Math.exp(-logOdds(finding.confidence) - shift))).toFixed(2));
  if (isFarmersDoing(finding.category)) return Math.min(moved, finding.confidence);
  // Talking another cause down must not leave the farmer's on top.
  const blame = Math.max(...FARMERS_DOING.map((category) => assessment.probabilities[category]));
  const floor =
    blame >= config.reasoning.aggregation.primary_from - 0.01 ? Math.min(finding.confidence, blame + 0.01) : 0;
  return Math.max(
    mayRise ? moved : Math.min(moved, finding.confidence),
    Math.min(finding.confidence, Number(floor.toFixed(2))),
  );
}
