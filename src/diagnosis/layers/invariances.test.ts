import { expect, test } from "vitest";
import { loadCatalogue } from "../../catalogue/load-catalogue.js";
import { parseConfig } from "../../config/parse-config.js";
import { CATEGORIES } from "../../domain/category.js";
import { dayNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { groupBy } from "../../domain/group-by.js";
import { seededRandom } from "../../domain/random.js";
import { stateBytes, stateFrom } from "../archive/state-bytes.js";
import { trackRegion } from "../evidence/region-track.js";
import { sum } from "../evidence/statistics.js";
import { mergeWeather } from "../evidence/weather-record.js";
import { inventDeliveries, inventWeather } from "../testing/invent-factory.js";
import type { Habits } from "./cell-layers.js";
import { COARSE } from "./channels.js";
import { FactoryState } from "./factory-state.js";
import { layeredModel } from "./layered-model.js";
import { weighDay } from "./weigh-day.js";
import type { WeighedDistrict } from "./weigh-district.js";

const config = parseConfig();
const model = layeredModel(loadCatalogue(), config.grading);
const weather = mergeWeather(inventWeather(-30, 200), null, 0);
const track = trackRegion({ summaries: [], weather, calendar: null, settings: config.reasoning.weather });

type WeighedDay = WeighedDistrict & { habits: Habits };

/** The invented factory is one district. */
function lastDayOf(deliveries: Delivery[], overnight = (state: FactoryState) => state): WeighedDay {
  let state = new FactoryState(model);
  let weighed: WeighedDay | undefined;
  const days = [...groupBy(deliveries, (each) => dayNumber(each.delivered_at))].sort(([a], [b]) => a - b);
  for (const [day, own] of days) {
    state = overnight(state);
    const { habits, districts } = weighDay(state, {
      day,
      deliveries: own,
      events: [],
      driversIn: () => track.on(day).drivers,
    });
    weighed = { ...districts[0], habits };
  }
  return weighed as WeighedDay;
}

const pointsOf = ({ points }: WeighedDay): number[] =>
  CATEGORIES.map(
    (category) => sum(points, ({ sums }) => sums.points[category]) / sum(points, (cell) => cell.deliveries),
  );

const troubled = inventDeliveries(31, (farm, day) => {
  if (farm === 0 && day >= 22) return { coarse: 16, weight: 0.2 };
  return farm >= 20 && day === 30 && { damaged: 15 };
});
const expected = lastDayOf(troubled);

test("the order of the rows makes no difference", () => {
  expect(lastDayOf(troubled.toReversed())).toEqual(expected);
});

test("nor does storing the state and reading it back each night", () => {
  expect(lastDayOf(troubled, (state) => stateFrom(model, stateBytes(state)))).toEqual(expected);
});

test.for<[string, (delivery: Delivery) => Partial<Delivery>]>([
  ["what the farms are called", ({ farmer_id }) => ({ farmer_id: `${99 - Number(farmer_id.slice(1))}` })],
  ["what the points are called", (each) => ({ collection_point_id: `${9 - Number(each.collection_point_id?.[1])}` })],
  ["weighing in pounds", ({ weight_kg }) => ({ weight_kg: 2.2 * (weight_kg ?? 0) })],
])("the points lost do not depend on %s", ([, change]) => {
  const changed = lastDayOf(troubled.map((delivery) => ({ ...delivery, ...change(delivery) })));
  expect(pointsOf(changed)).toEqual(pointsOf(expected).map((points) => expect.closeTo(points, 0.7)));
});

test("no figure, however wild, leaves anything in the state that is not a number", () => {
  const random = seededRandom(3);
  const share = (): number | null => random.pick([null, 0, 1, 50, 100]);
  const wild = troubled.map((delivery) => ({
    ...delivery,
    ...{ primary_percentage: share(), coarse_percentage: share(), banji_percentage: share() },
    ...{ damaged_percentage: share(), moisture_percentage: share(), grade: random.pick([null, "A", "D"]) },
    weight_kg: random.pick([null, 0, 0.01, 20, 90_000]),
    sample_size: random.pick([null, 1, 1_000_000]),
    rejected: random.pick([null, true, false]),
    grader_id: random.pick([null, "G1", "G2"]),
  }));
  const lastDay = lastDayOf(wild, (state) => {
    for (const values of state.arrays().values()) expect(values.every(Number.isFinite)).toBe(true);
    return state;
  });
  expect(pointsOf(lastDay).every(Number.isFinite)).toBe(true);
});

test("the points that were planted are found, and the parts add up", () => {
  const [disease, weather, technique, handling, soil, measurement] = pointsOf(expected);
  expect([technique, handling]).toEqual([expect.closeTo(16 / 15, 0), expect.closeTo(5, -0.3)]);
  expect([disease, weather, soil, measurement]).toEqual(new Array(4).fill(expect.closeTo(0, -0.3)));
  for (const { sums } of expected.points) {
    const lost = sum(CATEGORIES, (category) => sums.points[category]);
    expect(sums.normal - lost - sums.unexplained).toBeCloseTo(sums.observed, 6);
  }
});

test("a factory's noise and slips are learnt from its own counts, and its farms' normals stay centred", () => {
  const random = seededRandom(5);
  const steady = lastDayOf(inventDeliveries(120)).habits;
  const noisy = lastDayOf(inventDeliveries(120, () => ({ coarse: random.normal(0, 4) }))).habits;
  const slipping = lastDayOf(inventDeliveries(120, () => random.chance(0.04) && { coarse: 18 })).habits;
  // The counts were made with a variance of 6.25, or 22; a fair count of 11% has 9.8.
  expect(steady.noise[COARSE]).toBeCloseTo(6.25 / 9.8, 0.4);
  expect(noisy.noise[COARSE]).toBeCloseTo(22 / 9.8, 0);
  expect(slipping.rates.miscount).toBeCloseTo(0.04, 1.5);
  expect(steady.rates.miscount).toBeLessThan(0.004);
  expect(steady.rates.disease).toBeLessThan(0.01);
  expect(noisy.centre[COARSE]).toBeCloseTo(0, 0.3);
});
