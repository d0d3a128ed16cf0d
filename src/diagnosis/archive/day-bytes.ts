import { deflateRawSync, inflateRawSync } from "node:zlib";
import { byCategory, CATEGORIES } from "../../domain/category.js";
import type { GraderLevel, PointsCell } from "../../domain/cause-points.js";
import { compareText } from "../../domain/compare-text.js";
import type { Day } from "../../domain/day.js";
import { rounded, sum } from "../evidence/statistics.js";
import type { CellLayers, Habits } from "../layers/cell-layers.js";
import { isLeaf, zeroByChannel } from "../layers/channels.js";
import type { WeighedDistrict } from "../layers/weigh-district.js";

// A day is stored as deflated lines of JSON: its habits, its graders, its sums, and then one line for each place.
// Rows are arrays of rounded numbers, since a large factory stores some 200,000 of each a year. Those of places are
// whole, which JSON writes and reads several times quicker.

type Id = string | null;
type ScenarioRow = [weight: number, mean: number[], variance: number[]];
type ShareRow = [id: string, probability: number, points: number, variance: number];
type CellRow = [
  Id,
  Id,
  channels: number[],
  levels: number[],
  weather: number[],
  ScenarioRow[],
  ShareRow[],
  counts: number[],
];
type PointsRow = [Id, Id, Id, Id, totals: number[], points: number[], variances: number[]];

const NEWLINE = 10;
const QUICKLY = { level: 3 };

/** A figure in tenths, hundredths or thousandths. */
const whole = (value: number, parts: number): number => Math.round(value * parts) | 0;
/** Leaf is kept in tenths of a point, and the other channels more finely. */
const partsOf = (channel: number, otherwise: number): number => (isLeaf(channel) ? 10 : otherwise);

function cellRow(cell: CellLayers): CellRow {
  const reported = (values: number[], parts: number): number[] =>
    cell.channels.map((channel) => whole(values[channel] as number, partsOf(channel, parts)));
  return [
    cell.region_id,
    cell.grader_id,
    cell.channels,
    reported(cell.levels, 100),
    reported(cell.weather, 100),
    cell.scenarios.map(({ weight, mean, variance }) => [
      whole(weight, 100),
      reported(mean, 100),
      reported(variance, 1000),
    ]),
    cell.shares.map(({ id, probability, points, variance }) => [
      id,
      whole(probability, 100),
      whole(points, 10),
      whole(variance, 10),
    ]),
    [Number(cell.rain_known), whole(cell.outbreak, 100), cell.farms, ...cell.raised, cell.ailing],
  ];
}

function cellFrom([region_id, grader_id, channels, levels, weather, scenarios, shares, counts]: CellRow): CellLayers {
  const spreadOut = (values: number[], parts: number): number[] => {
    const all = zeroByChannel();
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index] as number;
      all[channel] = (values[index] as number) / partsOf(channel, parts);
    }
    return all;
  };
  const total = sum(scenarios, ([weight]) => weight);
  const [rainKnown, outbreak = 0, farms = 0, overgrown = 0, damaged = 0, ailing = 0] = counts;
  return {
    region_id,
    grader_id,
    channels,
    levels: spreadOut(levels, 100),
    weather: spreadOut(weather, 100),
    scenarios: scenarios.map(([weight, mean, variance]) => ({
      weight: weight / total,
      mean: spreadOut(mean, 100),
      variance: spreadOut(variance, 1000),
    })),
    shares: shares.map(([id, probability, points, variance]) => ({
      id,
      probability: probability / 100,
      points: points / 10,
      variance: variance / 10,
    })),
    rain_known: rainKnown === 1,
    outbreak: outbreak / 100,
    farms,
    raised: [overgrown, damaged],
    ailing,
  };
}

function pointsRow({ sums, variances, ...cell }: PointsCell): PointsRow {
  const totals = [cell.deliveries, cell.poor, cell.weight_kg, cell.priced_kg, cell.value, sums.observed];
  return [
    cell.region_id,
    cell.route_id,
    cell.collection_point_id,
    cell.grader_id,
    [
      ...totals.map((total) => rounded(total, 3)),
      rounded(sums.normal, 1),
      rounded(cell.place_normal, 1),
      cell.estimated,
    ],
    CATEGORIES.map((category) => rounded(sums.points[category], 1)),
    CATEGORIES.map((category) => Math.round(variances[category])),
  ];
}

function pointsFrom(
  day: Day,
  [region_id, route_id, collection_point_id, grader_id, totals, lost, spread]: PointsRow,
): PointsCell {
  const [
    deliveries = 0,
    poor = 0,
    weight_kg = 0,
    priced_kg = 0,
    value = 0,
    observed = 0,
    normal = 0,
    place_normal = 0,
    estimated = 0,
  ] = totals;
  const points = byCategory((category) => lost[CATEGORIES.indexOf(category)] ?? 0);
  // Worked out again, so that the rounded parts still add up.
  const unexplained = normal - observed - sum(lost, (each) => each);
  return {
    day,
    region_id,
    route_id,
    collection_point_id,
    grader_id,
    deliveries,
    poor,
    estimated,
    weight_kg,
    priced_kg,
    value,
    sums: { observed, normal, points, unexplained },
    place_normal,
    variances: byCategory((category) => spread[CATEGORIES.indexOf(category)] ?? 0),
  };
}

/** A district's part of its day's text. `points` are rows with commas between, and `lines` has one for each of `places`. */
export type DistrictText = { graders: GraderLevel[]; points: string; places: string[]; lines: string };

export function districtText({ graders, points, cells }: WeighedDistrict): DistrictText {
  let lines = "";
  for (const [place, atPlace] of cells) lines += `${JSON.stringify(place)}\t${JSON.stringify(atPlace.map(cellRow))}\n`;
  return {
    graders: graders.map((level) => ({
      ...level,
      points: rounded(level.points, 2),
      standard_error: rounded(level.standard_error, 2),
    })),
    points: JSON.stringify(points.map(pointsRow)).slice(1, -1),
    places: [...cells.keys()],
    lines,
  };
}

export function dayBytes(habits: Habits, districts: DistrictText[]): Uint8Array {
  const graders = districts.flatMap((each) => each.graders).sort((a, b) => compareText(a.grader_id, b.grader_id));
  const points = districts.map((each) => each.points).filter((rows) => rows !== "");
  const places = districts.map((each) => each.lines).join("");
  return deflateRawSync(`${JSON.stringify(habits)}\n${JSON.stringify(graders)}\n[${points}]\n${places}`, QUICKLY);
}

/** The three opening lines, and the places' lines with the newline before them. */
function sectionsOf(bytes: Uint8Array): [habits: Buffer, graders: Buffer, points: Buffer, places: Buffer] {
  const text = inflateRawSync(bytes);
  const first = text.indexOf(NEWLINE);
  const second = text.indexOf(NEWLINE, first + 1);
  const third = text.indexOf(NEWLINE, second + 1);
  return [text.subarray(0, first), text.subarray(first, second), text.subarray(second, third), text.subarray(third)];
}

/** The same day, with other sums. */
export function withPoints(bytes: Uint8Array, points: PointsCell[]): Uint8Array {
  const [habits, graders, , places] = sectionsOf(bytes);
  return deflateRawSync(`${habits}${graders}\n${JSON.stringify(points.map(pointsRow))}${places}`, QUICKLY);
}

export function gradersIn(bytes: Uint8Array): GraderLevel[] {
  return JSON.parse(sectionsOf(bytes)[1].toString());
}

export function pointsIn(bytes: Uint8Array, day: Day): PointsCell[] {
  return (JSON.parse(sectionsOf(bytes)[2].toString()) as PointsRow[]).map((row) => pointsFrom(day, row));
}

/** A day's layers, of which a place is parsed only when it is asked for. */
export type DayLayers = {
  habits: Habits;
  size: number;
  cellsAt(place: string): CellLayers[];
  allCells(): CellLayers[];
};

export function layersIn(bytes: Uint8Array): DayLayers {
  const [habits, , , shared] = sectionsOf(bytes);
  return placesOf(JSON.parse(habits.toString()), Buffer.from(shared));
}

const cellsOn = (line: string): CellLayers[] => (JSON.parse(line.slice(line.indexOf("\t"))) as CellRow[]).map(cellFrom);

function placesOf(habits: Habits, places: Buffer): DayLayers {
  let lastFound = 0;
  return {
    habits,
    size: places.length,
    cellsAt(place) {
      const opening = `\n${JSON.stringify(place)}\t`;
      // Farmers are diagnosed in much the order of these lines.
      const later = places.indexOf(opening, lastFound);
      const start = later < 0 ? places.indexOf(opening) : later;
      if (start < 0) return [];
      lastFound = start;
      return cellsOn(places.toString("utf8", start + 1, places.indexOf(NEWLINE, start + 1)));
    },
    allCells: () => places.toString().split("\n").filter(Boolean).flatMap(cellsOn),
  };
}
