import type { Catalogue } from "../../catalogue/condition.js";
import { SababuError } from "../../domain/sababu-error.js";
import { type Definition, definitionSchema, type Input, type Tests, testsOf } from "./definition.js";

const PLACEHOLDERS = ["condition", "symptoms", "quality_issues", "region"];

function inputsTested(tests: Tests): Input[] {
  const tested: [Input, boolean][] = [
    ["notes", tests.mentions !== undefined || tests.symptoms !== undefined],
    ["photos", tests.photo_labels !== undefined],
    ["figures", Object.keys(tests.figures ?? {}).length > 0],
    ["weather", Object.keys(tests.weather ?? {}).length > 0],
  ];
  return tested.filter(([, used]) => used).map(([input]) => input);
}

export type Known = { catalogue: Catalogue; domains: string[]; reserved: string[] };

function* faultsOf(definition: Definition, { catalogue, domains, reserved }: Known): Iterable<string> {
  if (reserved.includes(definition.type)) yield `type: ${definition.type} is a built-in name`;
  for (const domain of definition.knowledge_domains) {
    if (!domains.includes(domain))
      yield `knowledge_domains: ${domain} has no documents (there are ${domains.join(", ")})`;
  }
  for (const [written, name = ""] of definition.rag_query_template.matchAll(/\{(\w*)\}/g)) {
    if (!PLACEHOLDERS.includes(name)) yield `rag_query_template: ${written} is not one of ${PLACEHOLDERS.join(", ")}`;
  }
  for (const [index, condition] of definition.conditions.entries()) {
    const at = `conditions.${index}`;
    const tests = testsOf(condition);
    const tested = inputsTested(tests);
    if (definition.conditions.findIndex(({ id }) => id === condition.id) < index) yield `${at}.id: is used twice`;
    if (tested.length === 0) yield `${at}.when: tests nothing, so it would hold for every delivery`;
    for (const input of tested) {
      if (!definition.inputs.includes(input)) yield `${at}.when: tests ${input}, which is not among the inputs`;
    }
    for (const symptom of tests.symptoms ?? []) {
      if (!catalogue.symptoms.has(symptom)) yield `${at}.when.symptoms: ${symptom} is not a symptom in the catalogue`;
    }
  }
}

/** The definition with its defaults, or an error that names every fault. */
export function checkDefinition(stated: unknown, known: Known): Definition {
  const parsed = definitionSchema.safeParse(stated);
  const faults = parsed.success
    ? [...faultsOf(parsed.data, known)]
    : parsed.error.issues.map((issue) => `${issue.path.join(".") || "top level"}: ${issue.message}`);
  if (parsed.success && faults.length === 0) return parsed.data;
  throw new SababuError(
    "definition_invalid",
    `The definition is refused, and nothing has changed. ${faults.join("; ")}`,
  );
}
