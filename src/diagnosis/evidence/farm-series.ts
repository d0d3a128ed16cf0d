import type { FarmDay } from "./farm-day.js";
import { type Figure, LEAF_CLASSES, type LeafClass, type SharedFigure } from "./figure.js";
import type { RegionNormal } from "./region-normal.js";
import type { Level } from "./region-track.js";
import { median, sum } from "./statistics.js";

/** How far a farm stood from the region, `age` days ago. */
export type Point = {
  age: number;
  offset: number;
  precision: number;
  /** The log-odds for a cause that were given up by loosening `precision` on a high figure. */
  surprise: number;
};

/** One figure of one farm through time, newest first. */
export type Series = {
  figure: Figure;
  /** For `loss`, the classes that were not counted apart, which are all that it stands for here. */
  stands_for: readonly LeafClass[];
  points: Point[];
  /** Standard deviation from one bag to the next. */
  noise: number;
  /** Roughly where this farm stands when nothing is wrong. */
  usual: number;
  /** The variance of a sound farm's own normal about the region's. */
  individuality: number;
  /** Today's point as it would be against another level of the region. Null when today has no such figure. */
  today(level: Level): Point | null;
};

// One farm's bags on one day share most of their errors.
const SAME_DAY_CORRELATION = 0.6;
const UNEXPLAINED_POINTS = 5;
const MOST_POINTS = { drifting: 64, passing: 20 };
const OWN_NOISE = { log_weight: 0.17, hour: 2.2 };

export const isLeaf = (figure: Figure): boolean =>
  figure !== "log_weight" && figure !== "moisture" && figure !== "hour";

/** The classes that today's count has. None, when they do not account for the bag's fall. */
function countedClasses(today: FarmDay, normal: RegionNormal): LeafClass[] {
  const counted = LEAF_CLASSES.filter((figure) => today.figures[figure] !== null);
  if (counted.length < 3 || today.figures.loss === null) return counted;
  const leftOver = (value: (figure: SharedFigure) => number): number => value("loss") - sum(counted, value);
  const usual = Math.max(
    0,
    leftOver((figure) => normal.figures[figure].centre.mean),
  );
  const excess = sum(counted, (figure) => (today.figures[figure] ?? 0) - today.level[figure].mean);
  const unexplained = leftOver((figure) => today.figures[figure] ?? 0) - usual;
  return unexplained > Math.max(UNEXPLAINED_POINTS, 2 * excess) ? [] : counted;
}

/** From the steps between successive bags, which a slow drift or a few bad weeks hardly move. */
function ownNoise(offsets: number[], assumed: number, weight: number): number {
  const steps = offsets.slice(1).map((offset, index) => Math.abs(offset - (offsets[index] ?? 0)));
  const measured = steps.length === 0 ? assumed : median(steps) / 0.954;
  return Math.sqrt((steps.length * measured ** 2 + weight * assumed ** 2) / (steps.length + weight));
}

/** A rough normal for the farm. One far worse than sound farms have is a trouble, not a normal. */
function ownLevel(offsets: number[], individuality: number): number {
  return Math.min(median(offsets), 1.5 * Math.sqrt(individuality));
}

function seriesOf(figure: Figure, apart: LeafClass[], days: FarmDay[], today: FarmDay, normal: RegionNormal): Series {
  const standsFor = figure === "loss" ? LEAF_CLASSES.filter((each) => !apart.includes(each)) : [];
  const subtracted = figure === "loss" ? apart : [];
  const leaf = isLeaf(figure);
  const firstCrop = days.find((day) => day.crop_known)?.level.log_weight.mean ?? 0;

  const offsetOf = (day: FarmDay, level: Level): number | null => {
    let offset = day.figures[figure];
    if (offset === null || figure === "hour") return offset;
    const expected = level[figure].mean;
    if (figure === "log_weight" && !day.crop_known) offset -= firstCrop;
    for (const other of subtracted) {
      const value = day.figures[other];
      if (value === null) return null;
      offset -= value - level[other].mean;
    }
    return offset - expected;
  };

  const shared = figure === "hour" ? null : normal.figures[figure];
  const spread =
    subtracted.length > 0
      ? Math.hypot(...standsFor.map((each) => normal.figures[each].spread), 1)
      : (shared?.spread ?? 0);
  // While the region's own normal is in doubt, the error is the same on every day: it belongs with the farm's normal.
  const doubt =
    shared && figure !== "log_weight" && figure !== "hour"
      ? Math.min(shared.centre.variance, today.level[figure].variance)
      : 0;

  const seen: FarmDay[] = [];
  const offsets: number[] = [];
  const most = leaf || figure === "log_weight" ? MOST_POINTS.drifting : MOST_POINTS.passing;
  // The latest days are all kept; beyond them, a sample is enough to show a drift.
  const stride = Math.ceil(days.length / most);
  for (let index = days.length - 1; index >= 0 && seen.length < most; index -= seen.length > most / 2 ? stride : 1) {
    const day = days[index] as FarmDay;
    const offset = offsetOf(day, day.level);
    if (offset === null) continue;
    seen.push(day);
    offsets.push(offset);
  }
  const free = figure === "log_weight" || figure === "hour";
  const noise = free
    ? ownNoise(offsets, OWN_NOISE[figure], 10)
    : Math.max(0.6 * spread, ownNoise(offsets, 0.8 * spread, 25));

  const individuality = free ? 1e4 : ((leaf ? 0.6 : 0.4) * spread) ** 2 + doubt;
  const usual = leaf ? ownLevel(offsets, individuality) : 0;

  const pointOf = (day: FarmDay, offset: number, level: Level): Point => {
    const share = (day.figures[figure] ?? 0) / 100;
    const counting = leaf && day.sample_size ? (1e4 * share * (1 - share)) / day.sample_size : 0;
    // A larger share is counted with a larger error.
    const own = Math.max(counting, noise ** 2 * (leaf ? 1 + Math.max(0, offset) / (14 * noise) : 1));
    const regional = figure === "hour" ? 0 : Math.max(0, level[figure].variance - doubt);
    const variance = (own * (1 + SAME_DAY_CORRELATION * (day.bags - 1))) / day.bags + regional;
    // A cause's force varies from bag to bag, so a high figure shows firmly that it is there, but its course only loosely.
    const deviations = leaf ? (offset - usual) / Math.sqrt(variance + individuality / offsets.length) : 0;
    const looseness = 1 + Math.max(0, deviations - 2) / 2.5;
    const surprise = looseness === 1 ? 0 : (deviations ** 2 * (1 - 1 / looseness) - Math.log(looseness)) / 2;
    return { age: today.day - day.day, offset, precision: 1 / (variance * looseness), surprise };
  };

  return {
    figure,
    stands_for: standsFor,
    noise,
    usual,
    points: seen.map((day, index) => pointOf(day, offsets[index] ?? 0, day.level)),
    individuality,
    today(level) {
      const offset = offsetOf(today, level);
      return offset === null ? null : pointOf(today, offset, level);
    },
  };
}

/** The ages of days that belong to an earlier trouble, known by the farm having come back down since. */
function pastTrouble({ points, noise, usual }: Series): number[] {
  const [latest] = points;
  if (!latest || points.length < 2) return [];

  let lowestSince = latest.offset + noise;
  const excesses = points.map((point, index) => {
    const excess = (point.offset - Math.max(usual, lowestSince)) / noise;
    const later = points[index - 1];
    if (later) lowestSince = Math.min(lowestSince, (point.offset + later.offset) / 2 + 0.5 * noise);
    return excess;
  });
  const clear = (index: number): boolean => (excesses[index] ?? 0) > 3;
  return points
    .filter((_, index) => clear(index) || ((excesses[index] ?? 0) > 1.2 && (clear(index - 1) || clear(index + 1))))
    .map((point) => point.age);
}

/** A farm's figures less the region's, with earlier troubles left out so that they do not become its normal. */
export function farmSeries(days: FarmDay[], today: FarmDay, normal: RegionNormal): Series[] {
  const apart = countedClasses(today, normal);
  const complete = apart.length === (normal.no_damaged_class ? 2 : 3);
  const moistureFits = Math.abs((today.figures.moisture ?? today.level.moisture.mean) - today.level.moisture.mean) < 15;
  const figures: Figure[] = [...apart, "log_weight", "hour"];
  if (!complete) figures.push("loss");
  if (moistureFits) figures.push("moisture");

  const all = figures.map((figure) => seriesOf(figure, apart, days, today, normal));
  const troubled = new Map(all.filter(({ figure }) => isLeaf(figure)).map((series) => [series, pastTrouble(series)]));
  const anyTrouble = [...troubled.values()].flat();
  for (const series of all) {
    const ages = troubled.get(series) ?? anyTrouble;
    if (ages.length > 0) series.points = series.points.filter((point) => !ages.includes(point.age));
  }
  return all.filter((series) => series.points.length > 0);
}
