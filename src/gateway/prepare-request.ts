import type { JsonObject } from "../domain/json.js";
import { SababuError } from "../domain/sababu-error.js";
import type { ModelRequest } from "../ports/gateway.js";
import { type Draft, draftPrompt } from "./prompts/build-prompt.js";
import type { PromptFile } from "./prompts/prompt-file.js";
import { type Audience, Redaction, type RedactionTools } from "./redaction/redaction.js";

export type Prepared = {
  redaction: Redaction;
  /** What was removed from the prompt, and the personal fields that never entered it. */
  count: number;
  draftFor(audience: Audience): Draft;
};

/** Redacts a request, builds its prompt and checks it. Whatever this throws, no model may be called. */
export function prepareRequest(
  request: ModelRequest,
  file: PromptFile,
  schema: JsonObject | null,
  tools: RedactionTools,
): Prepared {
  const sources = [request.context, request.source ?? null];
  const redaction = new Redaction(tools, sources);
  const draft = draftPrompt(request, file, schema, redaction);
  const local = redaction.withheld ? draftPrompt(request, file, schema, new Redaction(tools, sources, "local")) : draft;
  const count = redaction.count + Math.max(0, redaction.personalFields - redaction.replacedFields);
  return { redaction, count, draftFor: (audience) => (audience === "local" ? local : draft) };
}

/** An error that is not ours may quote the text that it choked on. */
export function redactionFault(error: unknown): string {
  return `Redaction failed, so no model was called. ${error instanceof SababuError ? error.message : ""}`.trim();
}
