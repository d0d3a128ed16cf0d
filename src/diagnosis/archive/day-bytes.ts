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

// A day is stored as a line of JSON, its `Header`, and then deflated sections: first its graders and its sums, on two
// lines of JSON, and then each region's places. A reader inflates only the section that it needs.
// Rows are arrays of rounded numbers, since a large factory stores some 200,000 of them a year.

type Header = { habits: Habits; sums: number; regions: [region: string, length: number][] };
type Id = string | null;
type PointsRow = [Id, Id, Id, Id, totals: number[], points: number[], variances: number[]];

const NEWLINE = 10;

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

export type RegionBytes = { region: string; places: string[]; section: Uint8Array };

/** A district's part of its day. `points` are rows with commas between. */
export type DistrictBytes = { graders: GraderLevel[]; points: string; regions: RegionBytes[] };

export function districtBytes({ graders, points, regions }: WeighedDistrict): DistrictBytes {
  return {
    graders: graders.map((level) => ({
      ...level,
      points: rounded(level.points, 2),
      standard_error: rounded(level.standard_error, 2),
    })),
    points: JSON.stringify(points.map(pointsRow)).slice(1, -1),
    regions: Array.from(regions, ([region, places]) => {
      const lines = Array.from(places, ([place, { cells, notes }]) => placeLine(place, cells, notes));
      return { region, places: [...places.keys()], section: deflateRawSync(`\n${lines.join("\n")}\n`) };
    }),
  };
}

function joined(
  header: Omit<Header, "sums">,
  graders: GraderLevel[],
  points: string,
  regions: Uint8Array[],
): Uint8Array {
  const sums = deflateRawSync(`${JSON.stringify(graders)}\n${points}`);
  return Buffer.concat([Buffer.from(`${JSON.stringify({ ...header, sums: sums.length })}\n`), sums, ...regions]);
}

export function dayBytes(habits: Habits, districts: DistrictBytes[]): Uint8Array {
  const graders = districts.flatMap((each) => each.graders).sort((a, b) => compareText(a.grader_id, b.grader_id));
  const points = districts.map((each) => each.points).filter((rows) => rows !== "");
  const regions = districts.flatMap((each) => each.regions);
  const lengths = regions.map(({ region, section }): Header["regions"][number] => [region, section.length]);
  return joined(
    { habits, regions: lengths },
    graders,
    `[${points}]`,
    regions.map(({ section }) => section),
  );
}

function partsOf(bytes: Uint8Array): { header: Header; sums: Uint8Array; regions: Uint8Array } {
  const end = bytes.indexOf(NEWLINE) + 1;
  const header: Header = JSON.parse(Buffer.from(bytes.subarray(0, end)).toString());
  return { header, sums: bytes.subarray(end, end + header.sums), regions: bytes.subarray(end + header.sums) };
}

const sumsIn = (bytes: Uint8Array): string[] => inflateRawSync(partsOf(bytes).sums).toString().split("\n");

export function gradersIn(bytes: Uint8Array): GraderLevel[] {
  return JSON.parse(sumsIn(bytes)[0] as string);
}

export function pointsIn(bytes: Uint8Array, day: Day): PointsCell[] {
  return (JSON.parse(sumsIn(bytes)[1] as string) as PointsRow[]).map((row) => pointsFrom(day, row));
}

/** The same day, with other sums. */
export function withPoints(bytes: Uint8Array, points: PointsCell[]): Uint8Array {
  const { header, regions } = partsOf(bytes);
  return joined(header, gradersIn(bytes), JSON.stringify(points.map(pointsRow)), [regions]);
}

/** A region's day, of which a place is parsed only when it is asked for. */
export type RegionLayers = { text: string; at(place: string): PlaceDay | null; allCells(): CellLayers[] };

export function regionIn(bytes: Uint8Array, wanted: string): RegionLayers | null {
  const { header, regions } = partsOf(bytes);
  let start = 0;
  for (const [region, length] of header.regions) {
    if (region === wanted)
      return placesOf(header.habits, inflateRawSync(regions.subarray(start, start + length)).toString());
    start += length;
  }
  return null;
}

function placesOf(habits: Habits, text: string): RegionLayers {
  return {
    text,
    at(place) {
      const start = text.indexOf(`\n${openingOf(place)}`) + 1;
      return start === 0 ? null : new StoredPlace(habits, text.slice(start, text.indexOf("\n", start)));
    },
    allCells: () =>
      text
        .split("\n")
        .filter(Boolean)
        .flatMap((line) => new StoredPlace(habits, line).cells),
  };
}
