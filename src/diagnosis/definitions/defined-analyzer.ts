import type { Catalogue } from "../../catalogue/condition.js";
import type { Finding } from "../../domain/analysis.js";
import type { Analyzer } from "../analyzer.js";
import type { DiagnosisContext } from "../context.js";
import type { Definition } from "./definition.js";
import { type Facts, matchConditions } from "./match-conditions.js";

function factsOf({ deliveries, photos, region: { exposure } }: DiagnosisContext): Facts {
  return {
    deliveries,
    photo_labels: photos.flatMap(({ label }) => label ?? []),
    weather: {
      rain_mm: exposure.rain_known > 0 ? exposure.rain_mm : null,
      every_day_read: exposure.rain_known > 0.999,
      temp_min_c: exposure.coldest_c,
    },
  };
}

/** Joins the diagnosis of any poor delivery for which one of its conditions holds. */
export function definedAnalyzer(definition: Definition, catalogue: Catalogue): Analyzer {
  const match = (context: DiagnosisContext): Finding | null =>
    matchConditions(definition, factsOf(context), catalogue, "farm");
  return {
    name: definition.type,
    categories: [definition.category ?? definition.type],
    role: definition.role,
    knowledge_domains: definition.rag_enabled ? definition.knowledge_domains : [],
    query_template: definition.rag_query_template,
    prompt: "custom_analysis",
    instructions: definition.prompt ?? definition.description,
    wants: (context) => match(context) !== null,
    analyse: (context) => [match(context)].filter((finding) => finding !== null),
  };
}
