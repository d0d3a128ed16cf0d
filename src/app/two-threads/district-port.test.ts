import { setImmediate as nextTurn } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadCatalogue } from "../../catalogue/load-catalogue.js";
import { parseConfig } from "../../config/parse-config.js";
import { dayBytes } from "../../diagnosis/archive/day-bytes.js";
import { type Elsewhere, weighCopy, weighDistricts } from "../../diagnosis/archive/share-districts.js";
import { trackRegion } from "../../diagnosis/evidence/region-track.js";
import { mergeWeather } from "../../diagnosis/evidence/weather-record.js";
import { FactoryState } from "../../diagnosis/layers/factory-state.js";
import { layeredModel } from "../../diagnosis/layers/layered-model.js";
import { beginDay } from "../../diagnosis/layers/weigh-day.js";
import { inventDeliveries, inventWeather } from "../../diagnosis/testing/invent-factory.js";
import { dayNumber } from "../../domain/day.js";
import { groupBy } from "../../domain/group-by.js";
import { sendDistricts, serveDistricts } from "./district-port.js";

const config = parseConfig();
const model = layeredModel(loadCatalogue(), config.grading);
const weather = mergeWeather(inventWeather(-30, 30), null, 0);
const track = trackRegion({ summaries: [], weather, calendar: null, settings: config.reasoning.weather });

// Five regions. Their graders change places every few days, and one farm sometimes delivers to a neighbouring region.
const deliveries = inventDeliveries(
  16,
  (farm, day) => farm % 7 === 0 && day > 8 && { coarse: 15, note: "coarse leaf" },
).map((each) => {
  const [farm, day] = each.delivery_id.split("/").map(Number);
  const region = Math.floor(farm / 6) + Number(farm === 0 && day % 4 === 0);
  const grader = (region + Math.floor(day / 3) + Number(farm === 29)) % 5;
  return { ...each, region_id: `R${region}`, collection_point_id: `P${region}`, grader_id: `G${grader}` };
});

async function season(elsewhere?: Elsewhere) {
  const state = new FactoryState(model);
  const stored = [];
  for (const [day, own] of groupBy(deliveries, (each) => dayNumber(each.delivered_at))) {
    const { districts } = beginDay(state, { day, deliveries: own, events: [], driversIn: () => track.on(day).drivers });
    stored.push(
      (await weighDistricts(state, districts, { elsewhere })).map(({ bytes }) =>
        dayBytes(districts[0].habits, [bytes]),
      ),
    );
  }
  return { stored, state: Object.fromEntries(state.arrays()) };
}

/** `before` hears of each job at the far end, and of how many there have been. */
function overPort(before: (jobs: number, close: () => void) => void): Elsewhere {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port2.close());
  let jobs = 0;
  serveDistricts(port2, (job) => {
    before(++jobs, () => port2.close());
    return weighCopy(model, job);
  });
  return sendDistricts(port1);
}

test.for<[string, (jobs: number, close: () => void) => void]>([
  ["does its share", () => {}],
  [
    "fails at every third",
    (jobs) => {
      if (jobs % 3 === 0) throw new Error("no room");
    },
  ],
  ["ends with some in hand", (jobs, close) => jobs === 11 && close()],
])("a season comes out the same to the last bit when another thread %s", async ([, before]) => {
  let heard = 0;
  const shared = await season(
    overPort((jobs, close) => {
      heard = jobs;
      before(jobs, close);
    }),
  );
  expect(heard).toBeGreaterThan(10);
  expect(shared).toEqual(await season());
});

test("two factories that are weighed at once, taking turns within a day, do not disturb each other", async () => {
  const alone = await season();
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 1000 * now++);
  onTestFinished(() => clock.mockRestore());
  const later = nextTurn().then(() => season());
  expect(await Promise.all([season(), later])).toEqual([alone, alone]);
});
