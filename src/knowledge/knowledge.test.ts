import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadCatalogue } from "../catalogue/load-catalogue.js";
import { ANALYZER_OF_CATEGORY } from "../domain/category.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { scratchDir } from "../testing/scratch.js";
import type { Knowledge } from "./knowledge.js";
import { starterLibrary } from "./starter-library.js";
import { textFile } from "./testing/sample-files.js";

const TERMITES = textFile("termites.md", "# Termites\nTermites build earthen runways up the trunk.");
const REVISED = textFile("termites.md", "# Termites\nTermites hollow out the heartwood.");

async function firstFor(knowledge: Knowledge, query: string) {
  return (await knowledge.search({ query })).passages[0];
}

test("with no set-up, every condition's analyzer cites that condition's own entry and no other's", async () => {
  const { knowledge, config } = await openTestSababu();
  const starter = await starterLibrary();
  const analyzers: Record<string, { knowledge_domains: string[] }> = config.reasoning.analyzers;
  for (const { id, name, category } of loadCatalogue().conditions.values()) {
    const domains = analyzers[ANALYZER_OF_CATEGORY[category]]?.knowledge_domains;
    const { passages, degraded } = await knowledge.retrieve({ query: `${name} wet leaf, brown spots`, domains });
    expect(degraded).toBeNull();
    expect(
      passages.map(({ document_id }) => starter.get(document_id)?.conditions),
      id,
    ).toEqual([[id]]);
    expect(passages[0]?.heading, id).not.toMatch(/practice/);
  }
});

test("every starter entry gives its sources and says who wrote it", async () => {
  for (const { source, conditions } of (await starterLibrary()).values()) {
    expect(source).toMatch(/^Model-written, not reviewed by an agronomist.* Drawn from: ./);
    for (const id of conditions) expect(loadCatalogue().conditions.has(id), id).toBe(true);
  }
});

test("a diagnosis is given a factory's description but not its treatment; a search and a lot get advice", async () => {
  const { knowledge } = await openTestSababu();
  const text =
    "# Grey blight\n## Signs\nGrey blight leaves ashen patches on our estate. Spray at once.\n## Control\nGrey blight yields to copper.";
  await knowledge.add(textFile("ours.md", text));
  const { passages } = await knowledge.retrieve({ query: "grey blight grey patches", domains: ["plant_diseases"] });
  expect(passages.map(({ document_id }) => document_id)).toEqual(["starter-grey-blight", "ours"]);
  expect(passages[1]?.text).toBe("Grey blight leaves ashen patches on our estate.");
  expect(await firstFor(knowledge, "how to control grey blight")).toMatchObject({ heading: "Control" });
  const forLot = await knowledge.retrieve({ query: "failed lot hold nonconformance", domains: ["food_safety"] });
  expect(forLot.passages[0]?.document_id).toBe("starter-corrective-action");
});

test("keyword search understands everyday words and misspellings, keeps to a domain, and can find nothing", async () => {
  const { knowledge } = await openTestSababu();
  await knowledge.add(TERMITES, { domain: "Our Pests" });
  expect(await firstFor(knowledge, "white ants on the trunk")).toMatchObject({
    document_id: "termites",
    domain: "our_pests",
  });
  expect((await firstFor(knowledge, "armilaria"))?.document_id).toBe("starter-armillaria-root-rot");
  expect((await knowledge.search({ query: "termites", domains: ["food_safety"] })).passages).toEqual([]);
  for (const query of ["who won the football world cup", '"* OR (', "the"])
    expect(await firstFor(knowledge, query)).toBeUndefined();
});

test("a factory's page comes before the starter entry on its subject, and on no other", async () => {
  const { knowledge } = await openTestSababu();
  await knowledge.add(textFile("ours.md", "# Thrips\nScouts report silvering of the leaves in the upper fields."));
  const { passages } = await knowledge.search({ query: "silvery leaves with brown lines" });
  expect(passages.slice(0, 2).map(({ document_id }) => document_id)).toEqual(["ours", "starter-thrips"]);
  expect((await firstFor(knowledge, "old leaves yellow between green veins"))?.document_id).toBe("starter-magnesium");
});

test("a changed document is a new version, which can be rolled back, removed and restored", async () => {
  const { knowledge } = await openTestSababu();
  expect(await knowledge.add(TERMITES, { domain: "pests" })).toMatchObject({ outcome: "added", version: 1 });
  expect(await knowledge.add(TERMITES)).toMatchObject({ outcome: "unchanged", version: 1 });
  await expect(knowledge.rollback("termites")).rejects.toMatchObject({ code: "no_earlier_version" });
  expect(await knowledge.add(REVISED)).toMatchObject({ outcome: "updated", version: 2, domain: "pests" });
  expect(await firstFor(knowledge, "earthen runways")).toBeUndefined();
  expect((await knowledge.show("termites", 1)).passages[0]?.text).toContain("runways");

  await knowledge.rollback("termites");
  expect(await firstFor(knowledge, "termites")).toMatchObject({ version: 1, text: expect.stringContaining("runways") });
  await expect(knowledge.rollback("termites", 9)).rejects.toMatchObject({ code: "version_not_found" });
  await knowledge.remove("termites");
  expect(await firstFor(knowledge, "termites")).toBeUndefined();
  await expect(knowledge.remove("termites")).rejects.toMatchObject({ code: "document_not_found" });
  expect(await knowledge.rollback("termites")).toMatchObject({ version: 2 });
});

test("a starter entry can be corrected, restored and removed", async () => {
  const { knowledge } = await openTestSababu();
  const cited = async () => (await knowledge.retrieve({ query: "thrips", domains: ["plant_diseases"] })).passages;
  await knowledge.add(textFile("starter-thrips.md", "Thrips here scar the bud in February."));
  expect(await cited()).toMatchObject([{ version: 2, text: "Thrips here scar the bud in February." }]);
  await knowledge.rollback("starter-thrips");
  expect(await cited()).toMatchObject([{ version: 1, title: "Thrips" }]);
  await knowledge.remove("starter-thrips");
  expect(await cited()).toEqual([]);
});

test("versions added at the same moment are all kept", async () => {
  const { knowledge } = await openTestSababu();
  const added = await Promise.all([knowledge.add(TERMITES), knowledge.add(REVISED)]);
  expect(added.map(({ version }) => version).sort()).toEqual([1, 2]);
});

test("a repeated query is answered from memory until another process changes the library", async () => {
  const options = { data: scratchDir(), config: { knowledge: { refresh_ms: 0 } } };
  const [reader, writer] = [await openTestSababu(options), await openTestSababu(options)];
  const ask = () => reader.knowledge.retrieve({ query: "termites" });
  expect(await ask()).toBe(await ask());
  await writer.knowledge.add(TERMITES);
  expect((await ask()).passages).toMatchObject([{ document_id: "termites" }]);
});

test("when the documents cannot be read, the starter library answers and says so", async () => {
  const { knowledge, store } = await openTestSababu();
  await knowledge.add(TERMITES);
  vi.spyOn(store.blobs, "get").mockRejectedValue(new Error("connection lost"));
  expect(await knowledge.retrieve({ query: "thrips" })).toMatchObject({
    passages: [{ title: "Thrips" }],
    degraded: expect.stringContaining("connection lost"),
  });
});

test("a bad file in a folder is refused alone, or with the rest when strict", async () => {
  const { knowledge } = await openTestSababu({ config: { knowledge: { starter_library: false } } });
  const folder = scratchDir();
  for (const [name, text] of Object.entries({ "a.md": "Text.", "a.txt": "Twin.", "b.md": "", "c.png": "x" }))
    writeFileSync(join(folder, name), text);
  await expect(knowledge.addFiles([folder], { strict: true })).rejects.toThrow(/same id/);
  expect(await knowledge.list()).toEqual([]);
  const { refused } = await knowledge.addFiles([folder, join(folder, "absent.md")]);
  expect(refused.map(({ code }) => code)).toEqual(["duplicate_document_id", "document_empty", "document_unreadable"]);
  expect(await knowledge.list()).toMatchObject([{ document_id: "a" }]);
});
