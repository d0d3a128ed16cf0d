import type { Catalogue } from "../../catalogue/condition.js";
import type { EngineSettings } from "../../config/engine-settings.js";
import type { Finding } from "../../domain/analysis.js";
import { messageOf } from "../../domain/sababu-error.js";
import type { Retrieval, Retrieved } from "../../ports/retrieval.js";
import type { Analyzer } from "../analyzer.js";
import type { Case } from "../model-reasoner.js";
import { withTimeLimit } from "./time-limit.js";

export type FindPassages = (subject: Case, analyzer: Analyzer, finding: Finding) => Promise<Retrieved>;

const LONGEST_QUERY = 500;

function queryFor({ context, assessment }: Case, template: string, finding: Finding, catalogue: Catalogue): string {
  const query = template.replace(/\{(condition|symptoms|quality_issues|region)\}/g, (_whole, name: string) => {
    if (name === "condition") {
      return catalogue.conditions.get(finding.condition)?.name ?? finding.condition.replaceAll("_", " ");
    }
    if (name === "symptoms") return assessment.symptoms.map((id) => catalogue.symptoms.get(id)?.name ?? id).join(", ");
    if (name === "region") return context.region_id ?? "";
    return [...new Set(context.deliveries.flatMap((delivery) => delivery.quality_issues))].join(", ");
  });
  return query.slice(0, LONGEST_QUERY).trim();
}

/** Asks each question once, so it is made anew for each batch. A slow or broken knowledge base only degrades. */
export function passageFinder(
  { retrieval, catalogue }: { retrieval: Retrieval; catalogue: Catalogue },
  settings: EngineSettings,
  signal?: AbortSignal,
): FindPassages {
  const asked = new Map<string, Promise<Retrieved>>();
  const limit = settings.max_citations;
  const timeout = Math.min(settings.retrieval_timeout_ms, settings.branch_timeout_ms / 2);

  async function ask(query: string, domains: string[], condition: string): Promise<Retrieved> {
    try {
      const { passages, degraded } = await withTimeLimit(timeout, signal, (limited) =>
        retrieval.retrieve({ query, domains, condition, limit, patience_ms: timeout * 0.8, signal: limited }),
      );
      return { passages: passages.slice(0, limit), degraded };
    } catch (error) {
      signal?.throwIfAborted();
      return { passages: [], degraded: messageOf(error) };
    }
  }

  return (subject, analyzer, finding) => {
    const query = queryFor(subject, analyzer.query_template, finding, catalogue);
    const key = `${analyzer.name} ${finding.condition} ${query}`;
    const answer = asked.get(key) ?? ask(query, analyzer.knowledge_domains, finding.condition);
    asked.set(key, answer);
    return answer;
  };
}
