import type { Day } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import type { PhotoFinding } from "../ports/photo-reader.js";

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
  photos: PhotoFinding[];
  degraded: { part: string; reason: string }[];
};
