import { CATEGORIES } from "../../domain/category.js";
import type { PointsCell } from "../../domain/cause-points.js";
import { dayFromNumber } from "../../domain/day.js";
import { sum } from "../evidence/statistics.js";
import type { CellLayers } from "../layers/cell-layers.js";
import { isLeaf } from "../layers/channels.js";
import { pointsIn, type RegionBytes, regionIn } from "./day-bytes.js";

// Just over one step of the rounding with which each is stored.
const TOLERANCE = { points: 0.15, other: 0.025, sum: 0.45 };

function cellMoved(before: CellLayers | undefined, after: CellLayers): boolean {
  if (!before || before.grader_id !== after.grader_id) return true;
  const counts = ({ farms, raised, ailing }: CellLayers): string => [farms, raised, ailing].join();
  if (counts(before) !== counts(after)) return true;
  const expected = ({ scenarios }: CellLayers, channel: number): number =>
    sum(scenarios, ({ weight, mean }) => weight * (mean[channel] as number));
  const pointsOf = ({ shares }: CellLayers, id: string): number => shares.find((share) => share.id === id)?.points ?? 0;
  const shiftMoved = (channel: number): boolean =>
    Math.abs(expected(before, channel) - expected(after, channel)) > TOLERANCE[isLeaf(channel) ? "points" : "other"];
  const shareMoved = ({ id }: { id: string }): boolean =>
    Math.abs(pointsOf(before, id) - pointsOf(after, id)) > TOLERANCE.points;
  return after.channels.some(shiftMoved) || [...before.shares, ...after.shares].some(shareMoved);
}

function sumsMoved(before: PointsCell | undefined, { sums }: PointsCell): boolean {
  if (!before || Math.abs(before.sums.normal - sums.normal) > TOLERANCE.sum) return true;
  return CATEGORIES.some((category) => Math.abs(before.sums.points[category] - sums.points[category]) > TOLERANCE.sum);
}

/** Where a day that was worked out again differs from what was stored, by more than rounding. */
export function whatMoved(
  day: number,
  regions: RegionBytes[],
  before: Uint8Array | null,
  after: Uint8Array,
): { places: string[]; anything: boolean } {
  if (!before) return { places: regions.flatMap(({ places }) => places), anything: true };
  const moved = regions.flatMap(({ region, places }) => {
    const [old, fresh] = [regionIn(before, region), regionIn(after, region)];
    return places.filter((place) => {
      const earlier = old?.at(place)?.cells ?? [];
      return fresh?.at(place)?.cells.some((cell, index) => cellMoved(earlier[index], cell));
    });
  });
  if (moved.length > 0) return { places: moved, anything: true };
  const earlier = pointsIn(before, dayFromNumber(day));
  return {
    places: [],
    anything: pointsIn(after, dayFromNumber(day)).some((cell, index) => sumsMoved(earlier[index], cell)),
  };
}
