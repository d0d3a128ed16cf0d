import { inflateRawSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { loadCatalogue } from "../../catalogue/load-catalogue.js";
import type { Delivery } from "../../domain/delivery.js";
import { ALL_DAYS } from "../../domain/fact.js";
import { collect } from "../../store/testing/sample-facts.js";
import { sharedMongo } from "../../store/testing/test-mongo.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { causePointsReader } from "../cause-points-reader.js";
import { date, inventDeliveries, inventWeather } from "../testing/invent-factory.js";
import { gradersIn, pointsIn, regionIn } from "./day-bytes.js";
import { manifestsIn } from "./manifest.js";

const mongo = sharedMongo();

async function openFactory(env = {}) {
  const sababu = await openTestSababu({ env });
  const { engine, store, config } = sababu;
  const pass = async (): Promise<string[]> => {
    const labels = new Set<string>();
    const step = (label: string, done: number): void => void (done > 0 && labels.add(label));
    await engine.diagnoseDue({ close: "all", progress: { step, warn() {} } });
    return [...labels];
  };
  const current = async () =>
    (await collect(engine.analyses())).sort((a, b) => (`${a.source_events}` < `${b.source_events}` ? -1 : 1));
  return {
    ...{ sababu, pass, current },
    async load(deliveries: Delivery[]) {
      await engine.importRecords("deliveries", deliveries);
      return pass();
    },
    points: () => causePointsReader({ config, store, catalogue: loadCatalogue() }).cells("default", ALL_DAYS),
    async storedText(): Promise<string> {
      const { days = [], checkpoints = [] } = (await manifestsIn(store).get("default")) ?? {};
      const read = (stored) => Promise.all(stored.map(({ blob }) => store.blobs.get(blob)));
      return JSON.stringify([
        (await read(days)).map((bytes) => [regionIn(bytes, "Ridge").text, gradersIn(bytes), pointsIn(bytes, "")]),
        (await read(checkpoints)).map((bytes) => inflateRawSync(bytes).toString("latin1")),
      ]);
    },
  };
}

const season = inventDeliveries(36, (farm, day) => {
  if (farm === 0 && day >= 24) return { coarse: 18, weight: 0.2, note: "coarse leaf, says Wanjiru" };
  return day >= 28 && { banji: 12, moisture: -2, weight: -0.25 };
});

describe.for(["SQLite", "MongoDB"])("on %s", (name) => {
  it("gives the same points and verdicts whether rows come at once or in scattered batches", async (context) => {
    const env = name === "SQLite" ? {} : { SABABU_MONGODB_URL: await (await mongo(context)).emptied("layers") };
    const [atOnce, scattered] = [await openFactory(), await openFactory(env)];
    await atOnce.load(season);
    for (const batch of [2, 0, 1])
      await scattered.load(season.filter((_, index) => Math.floor(index / 40) % 3 === batch));
    expect(await scattered.points()).toEqual(await atOnce.points());

    const verdicts = async ({ current }: typeof atOnce) =>
      (await current()).map(({ source_events, diagnosis }) => [
        source_events,
        diagnosis?.condition,
        diagnosis?.evidence,
      ]);
    expect((await verdicts(atOnce)).length).toBeGreaterThan(50);
    expect(await verdicts(scattered)).toEqual(await verdicts(atOnce));
  });
});

it("rewrites evidence that late weather makes false, even where the verdict stands", async () => {
  const { sababu, load, pass, current } = await openFactory();
  await load(season);
  const unrecorded = async () => (await current()).filter((each) => JSON.stringify(each).includes("no rain record"));
  const before = await unrecorded();
  expect(before.length).toBeGreaterThan(20);

  await sababu.engine.importRecords(
    "weather",
    inventWeather(-30, 40, (day) => day > -20 && { rain_mm: day % 4 ? 0 : 1.5 }),
  );
  await pass();
  expect(await unrecorded()).toEqual([]);
  const standing = (await current()).filter(({ id }) => before.some((each) => each.id === id));
  expect(standing.length).toBeGreaterThan(0);
});

it("keeps no grader's words, and nothing of a farm whose import is undone", async () => {
  const { sababu, load, points, storedText } = await openFactory();
  await load(season);
  const before = await points();
  const own = season.filter(({ farmer_id }) => farmer_id === "F0");
  await load(own.map((each) => ({ ...each, farmer_id: "Stranger", delivery_id: `again ${each.delivery_id}` })));
  expect(await storedText()).toContain("Stranger");

  const [latest] = await sababu.imports.list();
  await sababu.imports.undo(latest?.id ?? "");
  expect(await storedText()).not.toMatch(/Stranger|Wanjiru|coarse leaf/);
  expect(await points()).toEqual(before);
});

it("weighs no day again for a slight correction of an old weight, or for weather where there are no farms", async () => {
  const { sababu, load, pass, points } = await openFactory();
  const history = inventDeliveries(210);
  expect(await load(history)).toContain("Weighing days");
  const kilograms = async (): Promise<number> => (await points()).reduce((total, cell) => total + cell.weight_kg, 0);
  const before = await kilograms();

  const old = history[20] as Delivery;
  expect(await load([{ ...old, weight_kg: (old.weight_kg ?? 0) + 0.1 }])).not.toContain("Weighing days");
  expect(await kilograms()).toBeCloseTo(before + 0.1, 2);
  await sababu.engine.importRecords(
    "weather",
    inventWeather(0, 200, () => ({ place: "Elsewhere" })),
  );
  expect(await pass()).toEqual([]);

  // A grader's name changes no summary figure, but it is an input all the same.
  await load([{ ...old, grader_id: "G9" }]);
  expect(await points()).toContainEqual(expect.objectContaining({ day: date(1), grader_id: "G9" }));
});
