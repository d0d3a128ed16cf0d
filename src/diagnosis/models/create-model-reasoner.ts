import type { Triage } from "../../domain/analysis.js";
import { ANALYZER_OF_CATEGORY } from "../../domain/category.js";
import type { Case, ModelReasoner } from "../model-reasoner.js";
import { isSure } from "./bounds.js";
import { doubtfulPhotos, type ModelReasonerParts, modelAnalysis } from "./model-analysis.js";
import { modelTriage } from "./model-triage.js";

export type { ModelReasonerParts };

export function createModelReasoner(parts: ModelReasonerParts): ModelReasoner {
  const { config, gateway } = parts;
  const hasPhotosToShow = (subject: Case): boolean => gateway.hasModel("vision") && doubtfulPhotos(subject).length > 0;

  function wants(subject: Case): boolean {
    if (!(["fast", "deep", "vision"] as const).some((role) => gateway.hasModel(role))) return false;
    return config.gateway.consult === "always" || !isSure(subject.assessment, config) || hasPhotosToShow(subject);
  }

  /** Triage cannot see photos, so an open case that has some goes to the analyzer that can. */
  function withPhotosRouted(subject: Case, triage: Triage): Triage {
    const { disease } = ANALYZER_OF_CATEGORY;
    if (isSure(subject.assessment, config) || !hasPhotosToShow(subject) || triage.route_to.includes(disease))
      return triage;
    return {
      ...triage,
      route_to: [...triage.route_to, disease],
      also_check: triage.also_check.filter((name) => name !== disease),
    };
  }

  return {
    wants,
    async triage(subject, computed, version, deadline) {
      const asked = wants(subject) && gateway.hasModel("fast");
      const { value, degraded } = asked
        ? await modelTriage(parts, subject, computed, version, deadline)
        : { value: computed, degraded: null };
      return { value: withPhotosRouted(subject, value), degraded };
    },
    analyse: async (subject, analyzer, computed, passages, deadline) =>
      wants(subject)
        ? modelAnalysis(parts, subject, analyzer, computed, passages, deadline)
        : { value: computed, degraded: null },
  };
}
