import type { Catalogue } from "../catalogue/condition.js";
import type { Config } from "../config/config-schema.js";
import { aggregate } from "./aggregate.js";
import { builtInAnalyzers } from "./analyzers/built-in-analyzers.js";
import { assess } from "./assess.js";
import { createContextReader } from "./context-reader.js";
import { summariseDay } from "./evidence/summarise-day.js";
import type { Reasoning } from "./reasoning.js";
import { route, triage } from "./triage.js";

export function createReasoning({ config, catalogue }: { config: Config; catalogue: Catalogue }): Reasoning {
  return {
    summariseDay: (day, deliveries) => summariseDay(day, deliveries, config.grading),
    contextReader: (season) => createContextReader(season, config, catalogue),
    assess: (context, version) => assess(context, version, config.reasoning, catalogue),
    triage: (assessment, { version }) => triage(assessment, version),
    route: (triaged) => route(triaged, config.reasoning.triage_confidence),
    analyzers: builtInAnalyzers(config, catalogue),
    aggregate: (findings, context, assessment) =>
      aggregate(findings, context.deliveries.length, assessment, config.reasoning.aggregation),
  };
}
