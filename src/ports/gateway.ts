import type { z } from "zod";
import type { Citation } from "../domain/analysis.js";
import type { Json, JsonObject } from "../domain/json.js";

export type ModelRole = "fast" | "deep" | "vision";

/** A prompt that is not a file of content/prompts/, such as that of an analyzer which a factory defines. */
export type OwnPrompt = {
  instructions: string;
  /** The prompt file whose rules, allow-list and question still apply. By default that of the task. */
  based_on?: string;
};

export type ModelRequest = {
  /** Names the prompt in content/prompts/, which also lists the context fields that may be sent. */
  task: string;
  prompt?: OwnPrompt;
  role: ModelRole;
  /** Tried instead of the role's models, as in a shadow test. */
  models?: string[];
  /** Who asked, and about what, for the audit log. */
  user: string;
  record: { type: string; name: string; factory_id?: string | null; site?: string | null };
  context: JsonObject;
  /** What the caller sent. None of it leaves, but the names, phones and ids in it are removed wherever they recur. */
  source?: Json;
  passages?: Citation[];
  /** Already shrunk and stripped of metadata. */
  images?: { bytes: Uint8Array; media_type: string }[];
  /** Covers queueing, retries and fallbacks. */
  deadline_ms?: number;
  max_tokens?: number;
  signal?: AbortSignal;
};

/** What the audit log holds about a call, or about an answer that needed none. */
export type Receipt = {
  /** `rules` when no model spoke. */
  model: string;
  provider: string;
  tokens_used: number;
  log_hash: string;
  prompt_hash: string;
  response_hash: string;
  redaction_applied: boolean;
  redaction_count: number;
  timestamp: string;
  /** Why the first choice of model did not answer, if it did not. */
  fallback_reason: string | null;
};

/** How many of the request's photos and passages, from the first, the model that answered was given. */
export type Shown = { photos: number; passages: number };

export type ModelAnswer<T> =
  { answered: true; value: T; receipt: Receipt; shown?: Shown } | { answered: false; reason: string };

/** Gives the reason for refusing a reply, which makes it a failed attempt, or null to let it through. */
export type ReplyCheck<T> = (value: T) => string | null;

/** The only door to a model. A model's failure is an answer; only a log that cannot be written, or an abort, throws. */
export type Gateway = {
  /** False when no model is configured for the role. */
  hasModel(role: ModelRole): boolean;
  /** Prose. When no model answers, `fallback` is logged and returned, under the model name `rules`. */
  word(
    request: ModelRequest & { fallback: string; check?: ReplyCheck<string> },
  ): Promise<{ text: string; receipt: Receipt }>;
  /** A reply that fits the schema. */
  ask<T>(request: ModelRequest & { schema: z.ZodType<T>; check?: ReplyCheck<T> }): Promise<ModelAnswer<T>>;
  /** Hosted embeddings, such as `ollama/nomic-embed-text`. Throws when the provider fails. */
  embed(request: { model: string; texts: string[]; user: string; signal?: AbortSignal }): Promise<Float32Array[]>;
  /** What a cloud model would get. */
  redact(value: Json): Promise<{ value: Json; count: number }>;
  /** Appends a person's act (a decision, a review, a promotion, an erasure) to the chain. Ids and hashes only. */
  record(kind: string, body: JsonObject): Promise<{ log_hash: string; timestamp: string }>;
};
