import type { GatewaySettings } from "../config/gateway-settings.js";
import type { JsonObject } from "../domain/json.js";
import type { Shown } from "../ports/gateway.js";
import { sha256 } from "./audit/chain.js";
import { type Draft, fitPrompt, type Prompt } from "./prompts/build-prompt.js";
import { likelyTokens } from "./prompts/tokens.js";
import { ModelFailure } from "./providers/model-failure.js";
import type { Image } from "./providers/provider.js";
import { withoutThinking } from "./replies/sanitise.js";
import { temperatureOf } from "./routing/model-choice.js";
import type { Target } from "./routing/models.js";
import type { Attempt } from "./routing/router.js";

export type Call = { draft: Draft; images: Image[]; schema: JsonObject | null; max_tokens: number };

const TOKENS_A_PHOTO = 1200;
// Anthropic's limit is the lowest: 5 MB once encoded.
const LARGEST_PHOTO_BYTES = 3_700_000;

export function promptHash({ system, user }: Prompt): string {
  return sha256(`${system}\n\n${user}`);
}

async function photosFor(
  target: Target,
  images: Image[],
  settings: GatewaySettings,
  signal: AbortSignal,
): Promise<Image[]> {
  if (images.length === 0 || (target.cloud && !settings.photos_to_cloud) || target.refuses.has("images")) return [];
  if (!(settings.model_options[target.name]?.vision ?? (await target.standing.sees_images(signal)))) return [];
  // Llama 3.2 Vision refuses more than one.
  const most = /llama-?3\.2.*vision/i.test(target.id) ? 1 : settings.max_photos;
  return images.filter(({ bytes }) => bytes.length <= LARGEST_PHOTO_BYTES).slice(0, most);
}

/** Fits the prompt to one model, sends it, and gives the text of a finished reply. */
export async function callModel(
  target: Target,
  { draft, images, schema, max_tokens }: Call,
  attempt: Attempt,
  settings: GatewaySettings,
  signal: AbortSignal,
): Promise<{ text: string; shown: Shown }> {
  const photos = await photosFor(target, images, settings, signal);
  const stated = settings.model_options[target.name]?.context_tokens;
  const usual = target.cloud ? settings.cloud_context_tokens : settings.local_context_tokens;
  const context_tokens = stated ?? usual + (photos.length > 0 ? settings.max_photos * TOKENS_A_PHOTO : 0);
  const prompt = fitPrompt(draft, context_tokens - max_tokens - photos.length * TOKENS_A_PHOTO);
  if (prompt === null)
    throw new ModelFailure("skipped", `the prompt does not fit its window of ${context_tokens} tokens`);

  const { system, user } = prompt;
  const temperature = target.refuses.has("temperature") ? null : temperatureOf(target.name, settings);
  attempt.prompt_hash = promptHash(prompt);
  attempt.photos_sent = photos.length;
  const request = { model: target.id, system, user, images: photos, schema, max_tokens, context_tokens, temperature };
  const reply = await target.provider.chat(request, signal);

  const raw = typeof reply.text === "string" ? reply.text : "";
  attempt.response_hash = sha256(raw);
  attempt.input_tokens = reply.input_tokens ?? likelyTokens(system + user);
  attempt.output_tokens = reply.output_tokens ?? likelyTokens(raw);
  attempt.served_by = /^[\w./:@-]{1,100}$/.exec(reply.served_by ?? "")?.[0] ?? null;
  const text = withoutThinking(raw);
  if (reply.fault !== null || text === "") throw new ModelFailure("reply", reply.fault ?? "the reply was empty");
  return { text, shown: { photos: photos.length, passages: prompt.passages } };
}
