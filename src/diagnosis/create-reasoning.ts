import { aggregate } from "./aggregate.js";
import { builtInAnalyzers } from "./analyzers/built-in-analyzers.js";
import { type LayerParts, rulesDigest, updateLayers } from "./archive/update-layers.js";
import { assess } from "./assess.js";
import { caseFacts } from "./case-facts.js";
import { createContextReader } from "./context-reader.js";
import { summariseDay } from "./evidence/summarise-day.js";
import type { Reasoning } from "./reasoning.js";
import { route, triage } from "./triage.js";

export function createReasoning(parts: LayerParts): Reasoning {
  const { config, catalogue } = parts;
  return {
    summariseDay: (day, deliveries, kind) => summariseDay(day, deliveries, config.grading, kind),
    updateLayers: (factory_id, options) => updateLayers(parts, factory_id, options),
    layerRules: () => rulesDigest(parts),
    contextReader: (season) => createContextReader(season, parts),
    assess: (context, version) => assess(context, version, config.reasoning, catalogue),
    triage: (assessment, { version }) => triage(assessment, version),
    route: (triaged) => route(triaged, config.reasoning.triage_confidence),
    analyzers: builtInAnalyzers(config, catalogue),
    aggregate: (findings, context, assessment) =>
      aggregate(findings, caseFacts(context, assessment), assessment, config.reasoning.aggregation),
  };
}
