import { z } from "zod";
import type { Finding } from "../../domain/analysis.js";
import type { Gateway } from "../../ports/gateway.js";
import type { Retrieval } from "../../ports/retrieval.js";
import type { Definition } from "./definition.js";
import type { Subject } from "./subjects.js";

export type Looked = { finding: Finding; degraded: { part: string; reason: string }[] };

const replySchema = z.strictObject({ confidence: z.number().min(0).max(1) });
const NOTES_SHOWN = 20;

/** Cites the knowledge base and, where there is a prompt and a model, lets the model say how sure to be. */
export async function secondLook(
  { gateway, knowledge }: { gateway: Gateway; knowledge: Retrieval },
  definition: Definition,
  { id, subject, finding }: { id: string; subject: Subject; finding: Finding },
  signal?: AbortSignal,
): Promise<Looked> {
  const looked: Looked = { finding: { ...finding }, degraded: [] };
  const issues = [...new Set(subject.deliveries.flatMap((delivery) => delivery.quality_issues))].slice(0, NOTES_SHOWN);
  const condition = finding.condition.replaceAll("_", " ");

  if (definition.rag_enabled && definition.knowledge_domains.length > 0) {
    const words = issues.join(" ");
    const values: Record<string, string> = { condition, symptoms: words, quality_issues: words };
    const filled = (_: string, name: string): string => values[name] ?? subject.place.region_id ?? "";
    const query = definition.rag_query_template.replace(/\{(\w+)\}/g, filled);
    const { passages, degraded } = await knowledge.retrieve({ query, domains: definition.knowledge_domains, signal });
    looked.finding.citations = passages;
    if (degraded !== null) looked.degraded.push({ part: "knowledge", reason: degraded });
  }

  if (definition.prompt === undefined || !gateway.hasModel(definition.role)) return looked;
  const answer = await gateway.ask({
    task: "scheduled_definition",
    prompt: { instructions: definition.prompt },
    role: definition.role,
    user: "scheduler",
    record: { type: "Analysis", name: id, factory_id: subject.place.factory_id },
    context: {
      condition,
      extent: finding.extent,
      deliveries: subject.deliveries.length,
      evidence: finding.evidence.map(({ text }) => text),
      ...(definition.inputs.includes("weather") && { weather: subject.weather }),
      ...(definition.inputs.includes("notes") && { notes: issues }),
    },
    passages: looked.finding.citations,
    schema: replySchema,
    signal,
  });
  if (answer.answered) Object.assign(looked.finding, { ...answer.value, reasoned_by: answer.receipt.model });
  else looked.degraded.push({ part: "model", reason: answer.reason });
  return looked;
}
