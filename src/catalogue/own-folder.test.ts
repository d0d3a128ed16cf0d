import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bag, inventDeliveries } from "../diagnosis/testing/invent-factory.js";
import { reasonInMemory } from "../diagnosis/testing/reason-in-memory.js";
import { loadCatalogue } from "./load-catalogue.js";

function folderOf(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "sababu-catalogue-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const BAGWORM = {
  "conditions.yaml":
    "\uFEFFbagworm: { category: disease, name: bagworm, sub_type: pest, symptoms: { silk_cases: 1 } }\r\n",
  "symptoms.yaml": `words: { spot: [doadoa] }
symptoms:
  silk_cases: { name: silk cases, points_to: { disease: 0.9 }, say: [hanging case] }
  bruised: { say: [squidged] }`,
};

test("a factory's own condition is diagnosed from its own words", async () => {
  const eaten = { damaged: 18, note: "hanging cases" };
  const deliveries = inventDeliveries(21, (farm, day) => farm === 0 && day === 20 && eaten);
  const diagnose = reasonInMemory({ deliveries }, { catalogue_dir: folderOf(BAGWORM) });
  expect((await diagnose(bag(deliveries, 0, 20))).diagnosis).toMatchObject({
    category: "disease",
    condition: "bagworm",
  });
});

test("lines that end in a carriage return alone are lines, even after a comment", () => {
  const folder = folderOf({ "symptoms.yaml": `# Ours\n${BAGWORM["symptoms.yaml"]}`.replaceAll("\n", "\r") });
  expect(loadCatalogue(folder).matchSymptoms("squidged").present).toEqual(["bruised"]);
});

test("its words add to the shipped ones, for that factory alone, and an edit is taken up", () => {
  const folder = folderOf(BAGWORM);
  const read = (text: string, from: string | null = folder) => loadCatalogue(from).matchSymptoms(text).present;
  expect([read("squidged"), read("bruised"), read("brown doadoa")]).toEqual([
    ["bruised"],
    ["bruised"],
    ["brown_spots"],
  ]);
  expect(read("squidged", null)).toEqual([]);
  writeFileSync(join(folder, "conditions.yaml"), "");
  expect(loadCatalogue(folder).conditions.has("bagworm")).toBe(false);
});

const cause = (more: string): string =>
  `causes: { odd: { layer: farm, category: soil, base_rate: 0.1, size: { typical: 9, spread: 0.4 }, course: { lasts_days: 9 }, ${more} } }`;

test.for([
  [{ "condition.yml": "" }, /condition.yml cannot be used: the files that are read are/],
  [{ "conditions.yaml": "a: [" }, /conditions.yaml cannot be used/],
  [{ "symptoms.yaml": "symptoms: { odd: { say: [odd] } }" }, /odd is a new symptom/],
  [{ "causes.yaml": cause("condition: bruising, marks: { banji: 1 }, source: a guess") }, /does not list under soil/],
  [{ "causes.yaml": cause("condition: zinc_deficiency, marks: { banji: 0.5 }, source: a guess") }, /add up to 1/],
  [{ "causes.yaml": cause("condition: zinc_deficiency, marks: { banji: 1 }") }, /source/],
] as const)("refuses %j", ([files, fault]) => {
  expect(() => loadCatalogue(folderOf(files))).toThrow(fault);
});

test("refuses a folder that is not there", () => {
  expect(() => loadCatalogue(join(folderOf({}), "missing"))).toThrow(/not a folder/);
});
