import type { Drivers } from "../../catalogue/causes-file.js";
import { groupBy } from "../../domain/group-by.js";
import { type Belief, sum } from "../evidence/statistics.js";
import { cellCurves, type Selection, type Witness } from "./cell-curves.js";
import type { Habits, Scenario } from "./cell-layers.js";
import { CHANNELS, DAILY_NOISE, zeroByChannel } from "./channels.js";
import { blurred, type Curves, mixed, productOf } from "./curve.js";
import type { LayeredModel } from "./layered-model.js";
import type { SharedUnit } from "./shared-unit.js";
import { readingFor, StatePairs } from "./state-pairs.js";
import type { Steps } from "./steps.js";

/** One day's deliveries at one place under one grader, with their layers advanced to that day. */
export type Cell = { point: SharedUnit; grader: SharedUnit | null; witnesses: Witness[] };

export type RegionDay = { region: SharedUnit; drivers: Drivers; habits: Habits; selection: Selection | null };

export type WeighedCell = { channels: number[]; scenarios: Scenario[] };

/** A cell's evidence, about a shift above `origin`, and the same with its own layers integrated out. */
type Report = { cell: Cell; channels: number[]; origin: Belief[]; curves: Curves; upward: Curves };

// More cells than this share so much that they say no more of their region, and one of them hardly moves it.
const MOST_CELLS = 8;
const SCENARIOS = { most: 3, least: 0.03 };

const NOTHING: Belief = { mean: 0, variance: 0 };
const noBeliefs = (): Belief[] => CHANNELS.map(() => NOTHING);

function localPart({ point, grader }: Cell, channel: number, { drivers, habits }: RegionDay): Belief {
  const place = point.predict(channel, drivers, !habits.poor_only);
  const habit = grader?.predict(channel, drivers, true) ?? NOTHING;
  return {
    mean: place.mean + habit.mean,
    variance: place.variance + habit.variance + (DAILY_NOISE[channel] as number),
  };
}

function reportedIn({ witnesses }: Cell): number[] {
  let reported = 0;
  for (const { seen } of witnesses) for (const { channel } of seen.figures) reported |= 1 << channel;
  return CHANNELS.filter((channel) => reported & (1 << channel));
}

function reportOf(model: LayeredModel, cell: Cell, regional: Belief[], day: RegionDay): Report {
  const channels = reportedIn(cell);
  const [origin, expected] = [noBeliefs(), noBeliefs()];
  for (const channel of channels) {
    const [local, region] = [localPart(cell, channel, day), regional[channel] as Belief];
    origin[channel] = local;
    expected[channel] = { mean: local.mean + region.mean, variance: local.variance + region.variance };
  }
  const curves = cellCurves(model, cell.witnesses, expected, day.selection);
  const pairs = model.cellPairs;
  pairs.choose(cell.point, cell.grader, channels);
  const upward = curves.map((curve, channel) => {
    const wider = curve && blurred(curve, (origin[channel] as Belief).variance);
    return wider && mixed(wider, pairs.shifts[channel] as Float64Array, pairs.prior, pairs.count);
  });
  return { cell, channels, origin, curves, upward };
}

/** Updates a unit's swings and levels. Its readings are all worked out first, from what it believed before. */
function updateSwings(
  unit: SharedUnit,
  weighed: StatePairs,
  parts: Belief[],
  channels: number[],
  day: RegionDay,
): void {
  const learning = !day.habits.poor_only;
  const readings = channels.map((channel) => {
    const prior = unit.predict(channel, day.drivers, learning);
    if (prior.variance === 0) return null;
    return readingFor(prior, weighed.inChannel(channel), (parts[channel] as Belief).variance);
  });
  for (const [index, reading] of readings.entries()) {
    if (reading) unit.layer.filter.update(unit.swings, channels[index] as number, day.drivers, learning, reading);
  }
}

/** The likely pairs of states, grouped by their causes. `base` is what the shifts are measured from. */
function scenariosOf({ cell, channels }: Report, pairs: StatePairs, base: number[]): Scenario[] {
  const causesOf = (index: number): number =>
    cell.point.layer.chain.causeOf(pairs.first[index] as number) * 1000 +
    (cell.grader?.layer.chain.causeOf(pairs.second[index] as number) ?? 0);
  const groups = Array.from(groupBy(pairs.likely, causesOf).values(), (members) => ({
    members,
    weight: sum(members, (index) => pairs.posterior[index] as number),
  }));
  const kept = groups
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, rank) => rank < SCENARIOS.most && weight >= SCENARIOS.least);
  const total = sum(kept, ({ weight }) => weight);
  return kept.map(({ members, weight }) => {
    const [mean, variance] = [zeroByChannel(), zeroByChannel()];
    for (const channel of channels) {
      const { shift } = pairs.inChannel(channel, members);
      mean[channel] = (base[channel] as number) + shift.mean;
      variance[channel] = shift.variance;
    }
    return { weight: weight / total, mean, variance };
  });
}

/** `others` is what the rest of the region says of its shift above `regional`. */
function weighCell(
  pairs: StatePairs,
  report: Report,
  regional: Belief[],
  others: Belief[],
  day: RegionDay,
): WeighedCell {
  const { cell, channels, origin, curves } = report;
  const parts = noBeliefs();
  const base = zeroByChannel();
  for (const channel of channels) {
    // A grader who has been at another place today has moved since the curves were drawn.
    const local = localPart(cell, channel, day);
    const [from, region] = [origin[channel] as Belief, others[channel] as Belief];
    parts[channel] = { mean: region.mean + local.mean - from.mean, variance: region.variance + local.variance };
    base[channel] = (regional[channel] as Belief).mean + from.mean;
  }
  pairs.choose(cell.point, cell.grader, channels);
  pairs.weigh(curves, parts);
  pairs.setMarginal(cell.point, "first");
  updateSwings(cell.point, pairs, parts, channels, day);
  if (cell.grader) {
    pairs.setMarginal(cell.grader, "second");
    updateSwings(cell.grader, pairs, parts, channels, day);
  }
  return { channels, scenarios: scenariosOf(report, pairs, base) };
}

/**
 * One day in one region. Evidence passes up from the cells to the region, and what the other cells say of the region
 * passes down to each. Updates the region, its points and their graders, and calls `done` as each cell is settled.
 */
export function* weighRegion<Each extends Cell>(
  model: LayeredModel,
  cells: Each[],
  day: RegionDay,
  done: (cell: Each, weighed: WeighedCell) => void,
): Steps<void> {
  const { region, drivers, habits } = day;
  const regional = CHANNELS.map((channel) => region.predict(channel, drivers, !habits.poor_only));
  const parts = regional.map(({ variance }, channel) => ({
    mean: 0,
    variance: variance + (DAILY_NOISE[channel] as number),
  }));
  const reports: Report[] = [];
  for (const cell of cells) {
    reports.push(reportOf(model, cell, regional, day));
    yield;
  }
  const channels = CHANNELS.filter((channel) => reports.some(({ curves }) => curves[channel]));

  const heard = CHANNELS.map((channel) =>
    reports.map(({ upward }) => upward[channel] ?? null).filter((curve) => curve !== null),
  );
  const power = heard.map(({ length }) => Math.min(1, MOST_CELLS / length));
  const all = heard.map((curves, channel) =>
    curves.length === 0 ? null : productOf(curves, () => power[channel] as number),
  );
  const without = ({ upward }: Report): Curves =>
    all.map((curve, channel) => {
      const own = upward[channel];
      return curve && own ? productOf([curve, own], (index) => (index === 0 ? 1 : -(power[channel] as number))) : curve;
    });

  const states = new StatePairs(region.chances.length);
  const shiftsGiven = (curves: Curves): Belief[] => {
    states.weigh(curves, parts);
    return CHANNELS.map((channel) => (channels.includes(channel) ? states.inChannel(channel).shift : NOTHING));
  };
  states.choose(region, null, channels);
  const givenAll = shiftsGiven(all);
  states.setMarginal(region, "first");
  updateSwings(region, states, parts, channels, day);

  for (const [index, report] of reports.entries()) {
    const others = cells.length > 2 * MOST_CELLS ? givenAll : shiftsGiven(without(report));
    done(cells[index] as Each, weighCell(model.cellPairs, report, regional, others, day));
    yield;
  }
}
