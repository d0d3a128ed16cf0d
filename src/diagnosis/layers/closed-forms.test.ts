// Each short cut that the model takes, against the same thing worked out the long way.
import { describe, expect, test } from "vitest";
import type { Drivers } from "../../catalogue/causes-file.js";
import { loadCatalogue } from "../../catalogue/load-catalogue.js";
import { parseConfig } from "../../config/parse-config.js";
import { newDelivery } from "../../domain/delivery.js";
import { type Belief, sum } from "../evidence/statistics.js";
import { CauseChain } from "./cause-chain.js";
import type { CellLayers } from "./cell-layers.js";
import { CHANNEL_COUNT, COARSE, isLeaf, USUAL } from "./channels.js";
import { blurred, type Curve, LOWEST, mixed, NODES, STEP, shapeAt, Table } from "./curve.js";
import { farmCircumstances } from "./farm-circumstances.js";
import { type Forecast, forecastsOf } from "./farm-forecast.js";
import { updateCauses } from "./farm-posterior.js";
import { FarmState } from "./farm-state.js";
import { HabitTally } from "./habit-tally.js";
import { layeredModel } from "./layered-model.js";
import { innovationOf } from "./likelihood.js";
import { observe, UNBOUNDED } from "./observation.js";
import { SwingFilter } from "./swing-filter.js";

const model = layeredModel(loadCatalogue(), parseConfig().grading);
const habits = new HabitTally(model).habits();
const CALM = new Proxy({}, { get: (_, name) => Number(name === "always") }) as Drivers;

const gridOf = (step: number): number[] => Array.from({ length: 80 / step }, (_, index) => (index + 0.5) * step - 40);
const GRID = gridOf(0.05);
const bell = (value: number, { mean, variance }: Belief): number => Math.exp((-0.5 * (value - mean) ** 2) / variance);

function momentsOf(density: (value: number) => number, grid = GRID): Belief {
  const mass = sum(grid, density);
  const mean = sum(grid, (value) => value * density(value)) / mass;
  return { mean, variance: sum(grid, (value) => (value - mean) ** 2 * density(value)) / mass };
}

test.for([
  [-UNBOUNDED, 1],
  [4, UNBOUNDED],
  [-2, 5],
] as const)("a figure known only to lie from %d to %d has the moments of a cut normal", ([low, high]) => {
  const prior = { mean: 2, variance: 9 };
  const exact = momentsOf((value) => (value > low && value < high ? bell(value, prior) : 0));
  const { offset, known } = innovationOf({ channel: COARSE, low, high }, prior.mean, prior.variance);
  expect(prior.mean + offset).toBeCloseTo(exact.mean, 2);
  expect(1 - known).toBeCloseTo(exact.variance / prior.variance, 2);
});

test("the Kalman filter shares a reading between two swings as Bayes' rule on a grid does", () => {
  const [like] = model.grader.filter.swings as [SwingFilter["swings"][number]];
  const swings = [
    { ...like, mean: 1, spread: 2 },
    { ...like, mean: -2, spread: 3 },
  ];
  const filter = new SwingFilter(swings, null);
  const state = new Float32Array(filter.length);
  const reading = { mean: 6, variance: 4 };
  filter.start(state);
  filter.update(state, COARSE, CALM, true, reading);

  const grid = gridOf(0.5);
  const given = (first: number): number =>
    sum(grid, (second) => bell(second, { mean: -2, variance: 9 }) * bell(first + second, reading));
  const exact = momentsOf((first) => bell(first, { mean: 1, variance: 4 }) * given(first), grid);
  const found = filter.part(state, COARSE, CALM, (swing) => swing === swings[0]);
  expect([found.mean, found.variance]).toEqual([expect.closeTo(exact.mean, 3), expect.closeTo(exact.variance, 3)]);
});

describe("a likelihood curve", () => {
  const seen = { mean: 6, variance: 8 };
  const parabola: Curve = { table: null, precision: 1 / seen.variance, slope: seen.mean / seen.variance };
  const table = Array.from({ length: NODES }, (_, node) => Math.log(bell(LOWEST + node * STEP, seen)));
  const tabled: Curve = { table: Table.ofLogs(table), precision: 0, slope: 0 };
  const logAt = (curve: Curve, shift: number): number => shapeAt(curve, shift, { log: 0, slope: 0, bend: 0 }).log;

  test.for([
    ["as a parabola", parabola],
    ["as a table", tabled],
  ] as const)("%s, integrates a normal shift out", ([, curve]) => {
    const exact = (at: number): number =>
      Math.log(sum(GRID, (shift) => bell(shift, { mean: 0, variance: 5 }) * bell(at + shift, seen)));
    const wider = blurred(curve, 5);
    expect(logAt(wider, 10.4) - logAt(wider, -1)).toBeCloseTo(exact(10.4) - exact(-1), 2);
  });

  test("sums over the shifts that a cause may add", () => {
    const exact = (at: number): number => Math.log(0.9 * bell(at, seen) + 0.1 * bell(at + 9, seen));
    const either = mixed(tabled, Float64Array.of(0, 9), Float64Array.of(0.9, 0.1), 2);
    expect(logAt(either, 6) - logAt(either, -3)).toBeCloseTo(exact(6) - exact(-3), 5);
  });
});

describe("a cause's course", () => {
  const causes = model.farm.acute.causes.filter(({ id }) => ["coarse_plucking", "disease"].includes(id));
  const chain = new CauseChain(causes);
  const circumstances = farmCircumstances(1, CALM, [], habits);

  test("is the same over a week at once as a day at a time", () => {
    const [atOnce, daily] = [new Float32Array(chain.states), new Float32Array(chain.states)];
    for (const chances of [atOnce, daily]) chances.set([0.4, 0, 0, 0, 0.3, 0, 0, 0, 0, 0, 0, 0.3]);
    chain.advance(atOnce, 7, circumstances);
    for (let day = 0; day < 7; day++) chain.advance(daily, 1, circumstances);
    expect([...atOnce]).toEqual([...daily].map((chance) => expect.closeTo(chance, 5)));
  });

  test("settles at its base rate when nothing is seen", () => {
    const chances = new Float32Array(chain.states);
    chain.advance(chances, 400, circumstances);
    const settled = chain.estimates(chances).map(({ chance }) => chance);
    expect(settled).toEqual(causes.map(({ base_rate }) => expect.closeTo(base_rate, 4)));
  });
});

describe("a farm's posterior, which skips unlikely states", () => {
  const zeros = new Array<number>(CHANNEL_COUNT).fill(0);
  const levels = [...USUAL];
  const cell = { levels, weather: zeros, shares: [], scenarios: [{ weight: 1, mean: levels, variance: zeros }] };

  /** As docs/model.md gives it. */
  function likelihood(forecasts: Forecast[], marks: Float64Array, points: number): number {
    let product = 1;
    for (const { figure, noise, normalVariance, slow, slowVariance } of forecasts) {
      const { channel, low: value } = figure;
      const shift = points * (marks[channel] as number);
      const mean = (levels[channel] as number) + slow + shift;
      const slack = isLeaf(channel) ? (0.06 * points) ** 2 + (0.14 * shift) ** 2 : (0.55 * shift) ** 2;
      const varianceAt = (share: number): number =>
        normalVariance + slowVariance + slack + (isLeaf(channel) ? noise * share * (100 - share) : noise);
      const squared = (value - mean) ** 2 / varianceAt((2 * mean + value) / 3);
      product *= (1 + squared / 15) ** -8 / Math.sqrt(varianceAt(value));
    }
    return product;
  }

  test.for([
    [12, 6, 3, 20],
    [21, 7, 3, 20],
    [33, 6, 2, 30],
    [20, 18, 3, 25],
    [11, 5, 19, 12],
  ])("equals the sum over all of them for %d coarse, %d banji, %d damaged and %d kg", (figures) => {
    const [coarse_percentage, banji_percentage, damaged_percentage, weight_kg] = figures;
    const named = { delivery_id: "1", farmer_id: "F", delivered_at: "2024-01-01T12:00:00+03:00" };
    const delivery = newDelivery({ ...named, coarse_percentage, banji_percentage, damaged_percentage, weight_kg });
    const seen = observe(delivery, model.grading, model.catalogue);
    const farm = new FarmState(model);
    farm.advance(farmCircumstances(seen.day, CALM, [], habits), habits);
    const forecasts = forecastsOf(model, farm, seen, habits);

    const { acute } = model.farm;
    const none = new Float64Array(CHANNEL_COUNT);
    const odds = [...farm.acute].map(
      (prior, state) => prior * likelihood(forecasts, acute.marks[acute.causeOf(state)] ?? none, acute.points(state)),
    );
    const total = sum(odds, (each) => each);
    updateCauses(model, farm, forecasts, cell as unknown as CellLayers, null);
    expect([...farm.acute]).toEqual(odds.map((each) => expect.closeTo(each / total, 1.7)));
  });
});
