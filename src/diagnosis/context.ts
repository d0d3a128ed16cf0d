import type { Day } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import type { FieldEvent } from "../domain/field-event.js";
import type { PhotoFinding } from "../ports/photo-reader.js";
import type { FarmDay } from "./evidence/farm-day.js";
import type { PointNeighbours } from "./evidence/point-neighbours.js";
import type { RegionDay } from "./evidence/region-track.js";

/** All that one diagnosis may know. Serialisable, with no name or phone, and nothing dated after `day`. */
export type DiagnosisContext = {
  factory_id: string;
  farmer_id: string;
  region_id: string | null;
  collection_point_id: string | null;
  country: string | null;
  altitude_m: number | null;
  /** The local day of the last delivery. */
  day: Day;
  /** The poor deliveries being diagnosed, oldest first. */
  deliveries: Delivery[];
  /** Those deliveries day by day, and the farm's days before them. */
  window: FarmDay[];
  history: FarmDay[];
  region: RegionDay;
  neighbours: PointNeighbours;
  /** Those that touch this farm, without their notes. */
  field_events: FieldEvent[];
  photos: PhotoFinding[];
  degraded: { part: string; reason: string }[];
};
