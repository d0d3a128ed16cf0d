import { z } from "zod";
import { CATEGORIES } from "../domain/category.js";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { parseYaml } from "../text/parse-yaml.js";

const id = z.string().regex(/^[a-z][a-z0-9_]*$/, "must be in snake_case");
const weight = z.number().min(0).max(1);
const words = z.array(z.string().regex(/^[a-z0-9]+$/, "must be one lower-case word"));
const synonyms = z.array(z.string().regex(/^-?[a-z0-9]+$/, "must be one lower-case word, or a -root"));
const phrases = z.array(z.string().regex(/^=?[a-z0-9]+([ |][a-z0-9]+)*$/, "must be lower-case words"));

export const conditionsFile = z.record(
  id,
  z.strictObject({
    category: z.enum(CATEGORIES),
    name: z.string().min(1),
    sub_type: z.string().nullable().default(null),
    symptoms: z.record(id, weight),
    favoured_by: z.array(z.enum(["wet", "humid", "dry", "heat", "cold"])).default([]),
    prevalence: z
      .record(z.string().lowercase(), z.number().min(0))
      .default({})
      .transform((stated): Record<string, number> => ({ default: 1, ...stated })),
    aliases: z.array(z.string().min(1)).default([]),
  }),
);

const symptom = z.strictObject({
  name: z.string().min(1),
  points_to: z.partialRecord(z.enum(CATEGORIES), weight),
  say: phrases.min(1),
});

export const symptomsFile = z.strictObject({
  words: z.record(z.string(), synonyms),
  grammar: z.strictObject({
    shared: words,
    denies_next: phrases,
    denies_previous: phrases,
    or: words,
    and: words,
    but: words,
    ignore: phrases,
    ordinary: words,
  }),
  symptoms: z.record(id, symptom),
});

/** A factory's own. To give a known symptom more phrases, `say` is enough. */
export const ownSymptomsFile = z.strictObject({
  words: z.record(z.string(), synonyms).default({}),
  symptoms: z.record(id, symptom.partial({ name: true, points_to: true })).default({}),
});

export type ConditionsFile = z.output<typeof conditionsFile>;
export type OwnSymptomsFile = z.output<typeof ownSymptomsFile>;
export type SymptomsFile = z.output<typeof symptomsFile>;

export function catalogueError(file: string, fault: string): SababuError {
  return new SababuError("catalogue_invalid", `${file} cannot be used: ${fault}`);
}

export function parseCatalogueFile<T>(file: string, text: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(parseYaml(text) ?? {});
  } catch (error) {
    throw catalogueError(file, error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  }
}
