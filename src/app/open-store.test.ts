import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { agronomist, CONFIRM, FROSTY, movableClock, reviewMany, TO_WEATHER } from "../learning/testing/reviews.js";
import { paintLeaf } from "../photos/testing/paint-leaf.js";
import { collect, sampleFarmer } from "../store/testing/sample-facts.js";
import { sharedMongo } from "../store/testing/test-mongo.js";
import { needsData } from "../testing/needs.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { scratchDir } from "../testing/scratch.js";
import { restoreBackup } from "./backups.js";
import type { Sababu, SababuOptions } from "./open-sababu.js";

const shared = sharedMongo();
let env: { SABABU_MONGODB_URL: string };
beforeEach(async (context) => {
  env = { SABABU_MONGODB_URL: await (await shared(context)).emptied("replicas") };
});

/** Each has a data folder of its own, so they share nothing but the database. */
async function replicas(options: SababuOptions = {}): Promise<[Sababu, Sababu]> {
  return [await openTestSababu({ ...options, env }), await openTestSababu({ ...options, env })];
}

it("gives a season the same diagnoses on MongoDB as on the embedded store", async (context) => {
  const files = {
    files: [needsData(context, "season/deliveries.csv")],
    regions: needsData(context, "season/regions.csv"),
    weather: [needsData(context, "weather/kenya-tea-counties.csv")],
  };
  async function diagnosed(options: SababuOptions) {
    const { engine } = await openTestSababu({ ...options, clock: movableClock() });
    const analyses = await collect((await engine.diagnoseFiles(files)).analyses());
    return analyses.map((each) => ({ ...each, metadata: { ...each.metadata, workflow_duration_ms: 0 } }));
  }
  const embedded = await diagnosed({});
  expect(embedded.length).toBeGreaterThan(100);
  expect(await diagnosed({ env })).toEqual(embedded);
});

it("shares keys, settings, photos and knowledge between replicas, and keeps nothing in their folders", async () => {
  const [first, second] = await replicas({ config: { knowledge: { refresh_ms: 0 } } });
  const { token, id } = await first.service.keys.create({ role: "manager", name: "invented" });
  expect(await second.service.keys.verify(token)).toMatchObject({ id });
  await first.service.keys.revoke(id);
  expect(await second.service.keys.verify(token)).toBeNull();

  await first.settings.save({ timezone: "Asia/Colombo" });
  await second.settings.refresh();
  expect(second.config.timezone).toBe("Asia/Colombo");

  const photo_id = (await first.photos.keep(await paintLeaf())).replace("photo:", "");
  expect(await second.photos.picture(photo_id, "full")).toEqual(await first.photos.picture(photo_id, "full"));

  const found = async () => (await second.knowledge.search({ query: "zebrawood" })).passages;
  expect(await found()).toEqual([]);
  await first.knowledge.add({ name: "shade.md", bytes: Buffer.from("# Shade\n\nZebrawood shades the lower field.") });
  expect(await found()).toMatchObject([{ document_id: "shade" }]);

  expect([readdirSync(first.dataDir), readdirSync(second.dataDir)]).toEqual([[], []]);
});

it("has every replica hide a farmer whom another registered, and keeps their entries in one chain", async () => {
  const [first, second] = await replicas();
  const redacted = async ({ gateway }: Sababu) =>
    JSON.stringify(await gateway.redact({ note: "wet leaf from heavy rain" }));
  expect(await redacted(second)).toContain("heavy rain");
  await first.engine.importRecords("farmers", [sampleFarmer("F1", { name: "Heavy Rain" })]);
  await expect.poll(() => redacted(second), { timeout: 60_000 }).not.toContain("heavy rain");

  const record = ({ gateway }: Sababu) => gateway.record("definition_removed", { user: "invented", type: "invented" });
  for (let round = 0; round < 5; round++) await Promise.all([first, second, first, second].map(record));
  expect(await second.gateway.audit.verify()).toMatchObject({ ok: true, entries: 20 });
});

it("runs a job once between replicas, and gives each the version that another promoted", async () => {
  const clock = movableClock();
  const [first, second] = await replicas({ clock });
  const feedbackRuns = async () => {
    const runs = await Promise.all([first, second].map(({ service }) => service.jobs.runDue()));
    return runs.flat().filter(({ name }) => name === "feedback");
  };
  await reviewMany(first, 8, FROSTY, TO_WEATHER);
  await reviewMany(first, 8, {}, CONFIRM);
  await second.learning.runWeekly();
  await reviewMany(first, 20, FROSTY, TO_WEATHER);
  expect(await feedbackRuns()).toEqual([]);
  clock.passDays(7);
  expect(await feedbackRuns()).toMatchObject([{ status: "done" }]);
  expect((await second.learning.activeVersion()).version).toBe("default");
  await first.learning.promote("v1", agronomist());
  expect((await second.learning.activeVersion()).version).toBe("v1");
});

it("refuses to back up to a file or restore from one, and says what to do", async () => {
  const path = join(scratchDir(), "copy.sqlite");
  await expect((await openTestSababu({ env })).store.backup(path)).rejects.toThrow("mongodump");
  await expect(restoreBackup(path, { env })).rejects.toThrow("sababu migrate");
});
