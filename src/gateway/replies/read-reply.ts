import { z } from "zod";
import type { Json, JsonObject } from "../../domain/json.js";
import { mapStrings } from "../prompts/allowed-context.js";
import { ModelFailure } from "../providers/model-failure.js";
import type { Redaction } from "../redaction/redaction.js";
import { capProse, sanitise } from "./sanitise.js";

/** Strict providers want objects closed, every field required and no defaults: what the schema puts out. */
export function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => delete jsonSchema.default,
  });
  return described as JsonObject;
}

export function readProse(text: string, max_tokens: number, redaction: Redaction): string {
  if (/^\s*\{[\s\S]*\}\s*$/.test(text)) throw new ModelFailure("reply", "the reply was JSON, not prose");
  const prose = capProse(sanitise(text, redaction), max_tokens);
  if (!/\p{L}/u.test(prose)) throw new ModelFailure("reply", "nothing was left of the reply once it was sanitised");
  return prose;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(/^```(?:json)?([\s\S]*)```$/.exec(text)?.[1] ?? text);
  } catch {
    throw new ModelFailure("reply", "the reply was not JSON");
  }
}

function fitting<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // Only the schema's own field names: zod's messages can quote the reply.
  const own = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const fields = own.filter((field) => result.error.issues.some(({ path }) => path[0] === field));
  throw new ModelFailure(
    "reply",
    `the reply did not fit the schema${fields.length > 0 ? ` (${fields.join(", ")})` : ""}`,
  );
}

/** Validated, sanitised and validated again, but never cut or repaired. */
export function readStructured<T>(text: string, schema: z.ZodType<T>, offered: JsonObject, redaction: Redaction): T {
  const value = fitting(schema, parseJson(text));
  const choices = JSON.stringify(offered);
  const clean = (field: string): string =>
    choices.includes(JSON.stringify(field)) ? field : sanitise(field, redaction);
  return fitting(schema, mapStrings(value as Json, clean));
}
