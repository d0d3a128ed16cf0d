import { expect, it } from "vitest";
import { date, inventDeliveries } from "../diagnosis/testing/invent-factory.js";
import { isPoor } from "../domain/grading.js";
import { collect } from "../store/testing/sample-facts.js";
import { testClock } from "../store/testing/test-clock.js";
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

it("warns of deliveries dated after tomorrow, and keeps them", async () => {
  const { engine } = await openTestSababu({ clock: testClock("2024-03-04T09:00:00Z") });
  const rows = ["a,F1,2024-03-05,80,", "b,F1,2042-03-04,80,", "c,F1,2024-03-06,80,"];
  expect(await engine.importFile("deliveries", sheet(...rows.slice(0, 1)))).toMatchObject({ warnings: [] });
  expect(await engine.importFile("deliveries", sheet(...rows))).toMatchObject({
    new: 2,
    warnings: [expect.stringContaining("leaf.csv: 2 deliveries are dated in the future, as late as 2042-03-04.")],
  });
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

it.for([
  ["result", "notice"],
  ["notice", "result"],
] as const)("takes a bag's %s and then its %s for one delivery", async (order) => {
  const { engine } = await openTestSababu();
  const time = "2024-03-01T07:00:00Z";
  const told = {
    result: {
      plantation_id: "F1",
      batch_id: "B1",
      batch_timestamp: time,
      bag_summary: { total_weight_kg: 12, primary_percentage: 55 },
    },
    notice: { event_id: "E1", farmer_id: "F1", primary_percentage: 55, threshold: 70, timestamp: time },
  };
  const files = order.map((name) => scratchFile(`${name}.json`, JSON.stringify(told[name])));
  for (const file of files) {
    expect(await collect((await engine.diagnoseFiles({ files: [file] })).analyses())).toHaveLength(1);
  }
  const again = await engine.diagnoseFiles({ files });
  expect(again.imports).toMatchObject([{ unchanged: 1 }, { unchanged: 1 }]);
  expect(await collect(again.analyses())).toMatchObject([{ source_events: [expect.any(String)], weight_kg: 12 }]);
});

it("warns of leaf counts that join no delivery, and not of the deliveries' want of figures", async () => {
  const { engine } = await openTestSababu();
  const warnings: string[] = [];
  await engine.diagnoseFiles({
    files: [scratchFile("leaf.csv", "farmer,date,kg\n007,2024-03-04,10\n008,2024-03-04,12")],
    counts: scratchFile("counts.csv", "farmer,date,fine %\n7,2024-03-04,75\n008,2024-03-04,80"),
    progress: { step() {}, warn: (warning) => warnings.push(warning) },
  });
  expect(warnings).toEqual([expect.stringMatching(/^1 leaf count matches no delivery.*farmer 7 on 2024-03-04/)]);
});

it("revises a diagnosis of the weather once the rain that caused it is loaded", async () => {
  const { engine } = await openTestSababu();
  const wet = inventDeliveries(41, (_, day) => day === 40 && { coarse: 10, damaged: 6, moisture: 4 });
  const files = [scratchFile("leaf.json", JSON.stringify(wet))];
  const latest = async (weather: string[]) =>
    (await collect((await engine.diagnoseFiles({ files, weather })).analyses()))[0];
  const before = await latest([]);
  expect(before?.diagnosis).toMatchObject({ condition: "moisture_excess", sub_type: null });
  expect(await latest([scratchFile("gauge.csv", `date,rain mm\n${date(36)},70`)])).toMatchObject({
    supersedes: before?.id,
    diagnosis: { condition: "moisture_excess", sub_type: "heavy_rain" },
  });
});
