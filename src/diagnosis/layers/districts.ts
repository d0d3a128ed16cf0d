import type { Delivery } from "../../domain/delivery.js";
import { sortedGroups } from "../../domain/group-by.js";

/** Where no collection point is named, those whom one grader saw are the nearest thing to neighbours. */
export function placeOf({ collection_point_id, region_id, grader_id }: Delivery): string {
  if (collection_point_id !== null) return `point ${collection_point_id}`;
  return grader_id ? `region ${region_id ?? ""} under ${grader_id}` : `region ${region_id ?? ""}`;
}

export const regionOf = ({ region_id }: Delivery): string => region_id ?? "";

/**
 * A day's deliveries, by district: regions are in one district if they shared a farm, a collection point or a grader
 * that day. No district bears on another until tomorrow, so they can be weighed in any order, or at once.
 */
export function districtsOf(deliveries: Delivery[]): Delivery[][] {
  const regions = sortedGroups(deliveries, regionOf);
  if (regions.length <= 1) return regions;
  /** For each region, the first of its district. */
  let leaders = regions.map((_, index) => index);

  for (const field of ["farmer_id", "collection_point_id", "grader_id"] as const) {
    const firstSeenIn = new Map<string, number>();
    for (const [region, own] of regions.entries()) {
      for (const { [field]: id } of own) {
        if (id === null || id === undefined) continue;
        const other = firstSeenIn.get(id);
        if (other === undefined) firstSeenIn.set(id, region);
        else if (leaders[other] !== leaders[region]) {
          const joined = [leaders[other] as number, leaders[region] as number];
          leaders = leaders.map((leader) => (joined.includes(leader) ? Math.min(...joined) : leader));
        }
      }
    }
  }
  return [...new Set(leaders)].map((leader) =>
    ([] as Delivery[]).concat(...regions.filter((_, index) => leaders[index] === leader)),
  );
}
