import type { Day } from "./day.js";

/** Something known to have happened to a farmer, a collection point or a region. */
export type FieldEvent = {
  factory_id: string;
  date: Day;
  /** An open list: `pruning`, `hail`, `frost`, `missed_collection`, `fertiliser`… */
  kind: string;
  farmer_id: string | null;
  collection_point_id: string | null;
  region_id: string | null;
  notes: string | null;
};
