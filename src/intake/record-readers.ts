import type { ReadOptions, RecordKind, RecordOf } from "./reading.js";
import type { RecordReader } from "./records/common-fields.js";
import { deliveries } from "./records/deliveries.js";
import { farmers } from "./records/farmers.js";
import { fieldEvents } from "./records/field-events.js";
import { leafCounts } from "./records/leaf-counts.js";
import { regions } from "./records/regions.js";
import type { TableSpec } from "./table/table-spec.js";
import { weatherSpec } from "./weather/weather-spec.js";

type RowKind = Exclude<RecordKind, "weather">;

const READERS: { [K in RowKind]: RecordReader<RecordOf[K]> } = {
  deliveries,
  farmers,
  regions,
  counts: leafCounts,
  "field-events": fieldEvents,
};

/** Null for weather, whose records are not one to a row. */
export function readerOf<K extends RecordKind>(kind: K): RecordReader<RecordOf[K]> | null {
  return kind === "weather" ? null : (READERS[kind as RowKind] as RecordReader<RecordOf[K]>);
}

export function specOf(kind: RecordKind, options: ReadOptions, fileName: string): TableSpec {
  return readerOf(kind)?.spec(options) ?? weatherSpec(options, fileName);
}
