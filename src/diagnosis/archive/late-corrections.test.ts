// In a long history the pass takes short cuts. None of them may leave a farm with a verdict on records that it no longer has.
import { expect, test } from "vitest";
import type { Delivery } from "../../domain/delivery.js";
import { collect } from "../../store/testing/sample-facts.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { date, inventDeliveries } from "../testing/invent-factory.js";

const dayOf = ({ delivery_id }: Delivery): number => Number(delivery_id.split("/")[1]);

async function openFactory() {
  const { engine } = await openTestSababu();
  return {
    engine,
    async load(deliveries: Delivery[], onWeighed = (_days: number) => {}) {
      await engine.importRecords("deliveries", deliveries);
      const step = (label: string, done: number) => void (label === "Weighing days" && onWeighed(done));
      await engine.diagnoseDue({ close: "all", progress: { step, warn() {} } });
    },
    verdicts: async () =>
      (await collect(engine.analyses({ farmer_id: "F0" }))).map(
        ({ diagnosis, status }) => diagnosis?.condition ?? status,
      ),
  };
}

/** Farm F0's verdicts, before and after the corrections. They must end as if the sheet had been right from the start. */
async function corrected(wrong: Delivery[], corrections: Delivery[]) {
  const [late, atOnce] = [await openFactory(), await openFactory()];
  await late.load(wrong);
  const before = await late.verdicts();
  await late.load(corrections);
  await atOnce.load([...new Map([...wrong, ...corrections].map((each) => [each.delivery_id, each])).values()]);
  expect(await late.verdicts()).toEqual(await atOnce.verdicts());
  return { before, after: await late.verdicts() };
}

test("two farms' weights are put back the right way round, which leaves the day's total as it was", async () => {
  const season = inventDeliveries(290, (farm, day) =>
    farm === 2 ? { weight: 0.47 } : farm === 0 && day === 40 && { coarse: 20 },
  );
  const pair = season.filter((each) => ["0/40", "2/40"].includes(each.delivery_id));
  const swapped = season.map((each) =>
    pair.includes(each) ? { ...each, weight_kg: pair[1 - pair.indexOf(each)].weight_kg } : each,
  );
  expect(await corrected(swapped, pair)).toEqual({ before: ["coarse_plucking"], after: ["miscount"] });
});

test("a farm's first bags turn out to be another's, long before its own begin", async () => {
  const season = inventDeliveries(
    290,
    (farm, day) => farm === 0 && (day <= 10 ? { coarse: -8, banji: -3, weight: -0.5 } : { coarse: 16 }),
  ).filter((each) => each.farmer_id !== "F0" || dayOf(each) <= 10 || (dayOf(each) >= 60 && dayOf(each) <= 70));
  const others = season.filter((each) => each.farmer_id === "F0" && dayOf(each) <= 10);
  const { before, after } = await corrected(
    season,
    others.map((each) => ({ ...each, farmer_id: "F99" })),
  );
  expect([before.at(-1), after.at(-1)]).toEqual(["coarse_plucking", "inconclusive"]);
});

test("a slight correction, a year into a slow decline, does not make the decline the farm's normal", async () => {
  const season = inventDeliveries(
    700,
    (farm, day) =>
      farm === 0 && day > 60 && { banji: Math.min(14, (day - 60) / 12), weight: -Math.min(0.3, (day - 60) / 500) },
  );
  const bag = season.find((each) => each.delivery_id === "0/440");
  const { load, engine } = await openFactory();
  const soil = async () =>
    (await collect(engine.analyses({ farmer_id: "F0", category: "soil" })))
      .filter(({ diagnosis }) => diagnosis.confidence > 0.6)
      .map(({ id }) => id);
  await load(season);
  const before = await soil();
  await load([{ ...bag, moisture_percentage: bag.moisture_percentage + 0.02 }]);
  expect(before.length).toBeGreaterThan(50);
  expect(await soil()).toEqual(before);
});

test("hail that is reported while the days are being weighed is not missed", async () => {
  const { engine, load, verdicts } = await openFactory();
  const hail = {
    factory_id: "default",
    date: date(39),
    kind: "hail",
    farmer_id: "F0",
    collection_point_id: null,
    region_id: null,
    notes: null,
  };
  let reported: Promise<unknown> | undefined;
  const season = inventDeliveries(120, (farm, day) => farm === 0 && day === 40 && { damaged: 14 });
  await load(season, (days) => {
    if (days === 42) reported = engine.importRecords("field-events", [hail]);
  });
  await reported;
  await load([]);
  expect(await verdicts()).toEqual(["hail_damage"]);
});
