import { readFileSync } from "node:fs";
import { contentPath } from "../config/content-path.js";
import { catalogueError, conditionsFile, parseCatalogueFile, symptomsFile } from "./catalogue-files.js";
import type { Catalogue, Condition } from "./condition.js";
import { SymptomMatcher } from "./symptom-matcher.js";

function nameKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function parseCatalogue(conditionsYaml: string, symptomsYaml: string): Catalogue {
  const vocabulary = parseCatalogueFile("symptoms.yaml", symptomsYaml, symptomsFile);
  const symptoms = new Map(
    Object.entries(vocabulary.symptoms).map(([id, { name, points_to }]) => [id, { id, name, points_to }]),
  );
  const conditions = new Map<string, Condition>();
  const named = new Map<string, Condition>();
  for (const [id, entry] of Object.entries(parseCatalogueFile("conditions.yaml", conditionsYaml, conditionsFile))) {
    const condition = { id, ...entry };
    const unknown = Object.keys(entry.symptoms).find((symptom) => !symptoms.has(symptom));
    if (unknown !== undefined) {
      throw catalogueError("conditions.yaml", `${id} has the symptom ${unknown}, which symptoms.yaml lacks.`);
    }
    conditions.set(id, condition);
    for (const name of [id, entry.name, ...entry.aliases]) {
      const holder = named.get(nameKey(name)) ?? condition;
      if (holder !== condition) throw catalogueError("conditions.yaml", `"${name}" names both ${holder.id} and ${id}.`);
      named.set(nameKey(name), condition);
    }
  }

  const matcher = new SymptomMatcher(vocabulary);
  return {
    conditions,
    symptoms,
    matchSymptoms: (text) => matcher.match(text),
    conditionNamed: (name) => named.get(nameKey(name)) ?? null,
  };
}

let loaded: Catalogue | null = null;

/** The conditions and symptom words in content/, read once. */
export function loadCatalogue(): Catalogue {
  const read = (file: string) => readFileSync(contentPath(file), "utf8");
  loaded ??= parseCatalogue(read("conditions.yaml"), read("symptoms.yaml"));
  return loaded;
}
