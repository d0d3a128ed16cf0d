import { expect, it } from "vitest";
import { isPoor } from "../domain/grading.js";
import { collect } from "../store/testing/sample-facts.js";
import { needsData } from "../testing/needs.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { scratchDir, scratchFile } from "../testing/scratch.js";

function sheet(...rows: string[]): string {
  return scratchFile(
    "leaf.csv",
    ["delivery_id,farmer_id,delivered_at,primary_percentage,factory_id", ...rows].join("\n"),
  );
}

it("diagnoses each poor delivery of a season once, and gives the same when run again", async (context) => {
  const { engine, store, config } = await openTestSababu();
  const options = {
    files: [needsData(context, "season/deliveries.csv")],
    regions: needsData(context, "season/regions.csv"),
    weather: [needsData(context, "weather/kenya-tea-counties.csv")],
  };
  const analyses = await collect((await engine.diagnoseFiles(options)).analyses());
  const poor: string[] = [];
  for await (const farmer of store.season.activeFarmers({ from: "2024-01-01", to: "2024-12-31" })) {
    for (const each of await store.season.deliveriesOf(farmer))
      if (isPoor(each, config.grading)) poor.push(each.delivery_id);
  }
  expect(poor.length).toBeGreaterThan(100);
  expect(analyses.flatMap((each) => each.source_events).sort()).toEqual(poor.sort());
  expect(analyses.some((each) => each.rag_context_used)).toBe(true);
  for (const first of analyses.slice(0, 1))
    expect(await engine.explain(first)).toMatchObject({ farmer_id: first.farmer_id });

  const again = await engine.diagnoseFiles(options);
  expect(again).toMatchObject({ diagnosed: 0, revised: 0, imports: Array(3).fill({ new: 0, changed: 0 }) });
  expect(await collect(again.analyses())).toEqual(analyses);
  expect(await engine.pending()).toEqual({ farmers: 0, critical: 0, outbox: 0, dead_letters: 0 });
});

it("gives the diagnoses of the files' own deliveries only", async () => {
  const { engine } = await openTestSababu();
  await engine.diagnoseFiles({
    files: [sheet("a,F1,2024-03-04,55,", "b,F2,2024-03-04,55,", "b,F2,2024-03-04,55,north")],
  });
  const later = await engine.diagnoseFiles({ files: [sheet("b,F2,2024-03-04,55,", "c,F3,2024-03-06,55,")] });
  expect((await collect(later.analyses())).map((each) => `${each.factory_id} ${each.source_events}`)).toEqual([
    "default c",
    "default b",
  ]);
});

it("stores nothing when it is strict, a file is missing or the report cannot be written", async () => {
  const { engine, store } = await openTestSababu();
  const good = sheet("a,F1,2024-03-04,55,");
  const attempts = [
    [{ files: [good, sheet("b,F1,2024-03-04,55,", "c,F1,never,55,")], strict: true }, "row_refused"],
    [{ files: [good, "absent.csv"] }, "file_not_found"],
    [{ files: [good], report: scratchDir() }, "report_unwritable"],
    [{ files: [good], report: good }, "report_unwritable"],
  ] as const;
  for (const [{ files, ...options }, code] of attempts) {
    await expect(engine.diagnoseFiles({ files: [...files], ...options })).rejects.toMatchObject({ code });
  }
  expect([await store.season.delivery("default", "a"), (await engine.refusedRows.list()).items]).toEqual([null, []]);
});

it("refuses a whole file that reaches beyond the one factory allowed", async () => {
  const { engine, store } = await openTestSababu();
  const options = { factory_id: "north", only_factory: true };
  const mixed = sheet("a,F1,2024-03-04,55,", "b,F1,2024-03-04,55,south");
  await expect(engine.importFile("deliveries", mixed, options)).rejects.toMatchObject({ kind: "forbidden" });
  expect(await store.season.delivery("north", "a")).toBeNull();
  expect(await engine.importFile("deliveries", sheet("a,F1,2024-03-04,55,"), options)).toMatchObject({ new: 1 });
});

it("warns when the weather given covers none of a region's days", async () => {
  const { engine } = await openTestSababu();
  const warnings: string[] = [];
  await engine.diagnoseFiles({
    files: [scratchFile("leaf.csv", "farmer_id,delivered_at,region_id\nF1,2024-03-04,Ridge\nF2,2024-03-04,Valley")],
    weather: [{ file: scratchFile("rain.csv", "date,rain_mm\n2024-03-01,60"), region: "ridge" }],
    progress: { step() {}, warn: (message) => warnings.push(message) },
  });
  expect(warnings).toContainEqual(expect.stringMatching(/^No weather was found for Valley on/));
});

it("reads a time in the zone of the farmer's registered region", async () => {
  const { engine, store } = await openTestSababu();
  await engine.diagnoseFiles({
    files: [sheet("a,F1,2024-03-04 08:00,80,")],
    farmers: scratchFile("farmers.csv", "farmer_id,region_id\nF1,Uva"),
    regions: scratchFile("regions.csv", "region_id,timezone\nUva,Asia/Colombo"),
  });
  expect((await store.season.delivery("default", "a"))?.delivered_at).toBe("2024-03-04T08:00:00+05:30");
});
