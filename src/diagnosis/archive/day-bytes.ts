import { deflateRawSync, inflateRawSync } from "node:zlib";
import { byCategory, CATEGORIES } from "../../domain/category.js";
import type { GraderLevel, PointsCell } from "../../domain/cause-points.js";
import { compareText } from "../../domain/compare-text.js";
import type { Day } from "../../domain/day.js";
import { rounded, sum } from "../evidence/statistics.js";
import type { CellLayers, Habits } from "../layers/cell-layers.js";
import type { PlaceDay } from "../layers/follow-farm.js";
import type { WeighedDistrict } from "../layers/weigh-district.js";
import { openingOf, placeLine, StoredPlace } from "./place-line.js";

// A day is stored as deflated lines of JSON: its habits, its graders, its sums, and then one line for each place.
// Rows are arrays of rounded numbers, since a large factory stores some 200,000 of each a year.

type Id = string | null;
type PointsRow = [Id, Id, Id, Id, totals: number[], points: number[], variances: number[]];

const NEWLINE = 10;
const QUICKLY = { level: 3 };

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

export function districtText({ graders, points, places }: WeighedDistrict): DistrictText {
  let lines = "";
  for (const [place, { cells, notes }] of places) lines += `${placeLine(place, cells, notes)}\n`;
  return {
    graders: graders.map((level) => ({
      ...level,
      points: rounded(level.points, 2),
      standard_error: rounded(level.standard_error, 2),
    })),
    points: JSON.stringify(points.map(pointsRow)).slice(1, -1),
    places: [...places.keys()],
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
export type DayLayers = { size: number; at(place: string): PlaceDay | null; allCells(): CellLayers[] };

export function layersIn(bytes: Uint8Array): DayLayers {
  const [habits, , , shared] = sectionsOf(bytes);
  return placesOf(JSON.parse(habits.toString()), Buffer.from(shared));
}

function placesOf(habits: Habits, places: Buffer): DayLayers {
  let lastFound = 0;
  return {
    size: places.length,
    at(place) {
      const opening = `\n${openingOf(place)}`;
      // Farmers are diagnosed in much the order of these lines.
      const later = places.indexOf(opening, lastFound);
      const start = later < 0 ? places.indexOf(opening) : later;
      if (start < 0) return null;
      lastFound = start;
      return new StoredPlace(habits, places.toString("utf8", start + 1, places.indexOf(NEWLINE, start + 1)));
    },
    allCells: () =>
      places
        .toString()
        .split("\n")
        .filter(Boolean)
        .flatMap((line) => new StoredPlace(habits, line).cells),
  };
}
