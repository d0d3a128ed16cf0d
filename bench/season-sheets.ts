import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvLine } from "../src/domain/csv-line.js";
import type { Delivery } from "../src/domain/delivery.js";

export const COLUMNS = {
  deliveries: [
    ...["delivery_id", "farmer_id", "delivered_at", "region_id", "collection_point_id", "weight_kg"],
    ...["primary_percentage", "coarse_percentage", "banji_percentage", "damaged_percentage", "moisture_percentage"],
    "quality_issues",
  ],
  regions: ["region_id", "country", "altitude_m"],
  weather: ["place", "date", "rain_mm", "temp_min_c", "temp_max_c"],
  "field-events": ["date", "kind", "farmer_id", "collection_point_id", "region_id"],
};

export type SheetKind = keyof typeof COLUMNS;

export function lineOf(kind: SheetKind, record: object): string {
  const cells: Record<string, unknown> = { ...record };
  if (kind === "deliveries") cells.delivered_at = (record as Delivery).delivered_at.slice(0, 16).replace("T", " ");
  return csvLine(COLUMNS[kind].map((column) => cells[column]));
}

/** Gives the arguments by which `sababu diagnose` reads it. */
export function writeSheet(folder: string, kind: SheetKind, lines: string[]): string[] {
  const path = join(folder, `${kind}.csv`);
  writeFileSync(path, csvLine(COLUMNS[kind]) + lines.join(""));
  return kind === "deliveries" ? [path] : [`--${kind}`, path];
}
