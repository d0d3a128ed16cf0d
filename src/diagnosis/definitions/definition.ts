import { z } from "zod";
import { cronSchema, topicSchema } from "../../config/service-settings.js";
import { SEVERITIES } from "../../domain/severity.js";

const identifier = z.string().regex(/^[a-z][a-z0-9_]{1,59}$/, "must be 2 to 60 lower-case letters, digits or _");
const sentence = z.string().trim().min(1).max(400);
const phrases = z
  .array(
    z
      .string()
      .max(100)
      .regex(/[\p{L}\p{N}]/u, "must hold a word"),
  )
  .min(1)
  .max(50);

const bounds = z
  .strictObject({ above: z.number().optional(), below: z.number().optional() })
  .refine(({ above, below }) => above !== undefined || below !== undefined, "needs above or below")
  .refine(({ above = -Infinity, below = Infinity }) => above < below, "above must be less than below");

export const FIGURES = [
  "primary_percentage",
  "quality_score",
  "coarse_percentage",
  "banji_percentage",
  "damaged_percentage",
  "moisture_percentage",
  "weight_kg",
] as const;
export const WEATHER_FIGURES = ["rain_mm", "temp_min_c"] as const;
export const INPUTS = ["figures", "notes", "photos", "weather"] as const;
export type Input = (typeof INPUTS)[number];

/** Every test that is stated has to hold. Within a list, any one will do. */
const tests = z.strictObject({
  mentions: phrases.optional(),
  symptoms: phrases.optional(),
  photo_labels: phrases.optional(),
  figures: z.partialRecord(z.enum(FIGURES), bounds).optional(),
  weather: z.partialRecord(z.enum(WEATHER_FIGURES), bounds).optional(),
  min_deliveries: z.int().positive().default(1),
});

const condition = z.strictObject({
  id: identifier,
  name: sentence.optional(),
  /** By default, that the grader mentions the condition's name. */
  when: tests.optional(),
  confidence: z.number().min(0).max(0.99).default(0.8),
  severity: z.enum(SEVERITIES).default("moderate"),
  details: sentence.optional(),
});

const trigger = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("event"), event: topicSchema.optional() }),
  z.strictObject({
    type: z.literal("scheduled"),
    cron: cronSchema,
    scope: z.enum(["farmer", "collection_point", "region"]).default("farmer"),
    days: z.int().min(1).max(366).default(7),
  }),
]);

export const definitionSchema = z.strictObject({
  type: identifier,
  description: sentence.optional(),
  trigger,
  inputs: z
    .array(z.enum(INPUTS))
    .min(1)
    .default([...INPUTS]),
  /** By default the type itself. */
  category: identifier.optional(),
  role: z.enum(["fast", "deep", "vision"]).default("fast"),
  prompt: z.string().trim().min(1).max(4000).optional(),
  knowledge_domains: z.array(z.string().min(1).max(60)).max(20).default([]),
  rag_enabled: z.boolean().default(true),
  rag_query_template: sentence.default("{condition} {symptoms}"),
  conditions: z.array(condition).min(1).max(50),
});

export type Definition = z.output<typeof definitionSchema>;
export type DefinedCondition = Definition["conditions"][number];
export type Tests = z.output<typeof tests>;
export type Bounds = z.output<typeof bounds>;
export type StoredDefinition = Definition & { version: number; updated_at: string; updated_by: string };

export function nameOf(condition: DefinedCondition): string {
  return condition.name ?? condition.id.replaceAll("_", " ");
}

export function testsOf(condition: DefinedCondition): Tests {
  return condition.when ?? { mentions: [nameOf(condition)], min_deliveries: 1 };
}
