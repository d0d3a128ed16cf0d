import type { Expand } from "../formats/object-rows.js";
import type { RawBatch } from "../formats/raw-row.js";

export type FieldSpec = {
  /** Other headings for it, the likeliest first. Case, punctuation, word order and units are ignored. */
  names?: readonly string[];
  /**
   * Typed columns are surveyed for the file's way of writing dates and numbers. A `large_percent` is one that is
   * never really under 1, such as primary leaf.
   */
  type?: "date" | "number" | "percent" | "large_percent";
  /** May read a column that another field reads too. */
  shared?: boolean;
};

export type TableSpec = {
  /** What the rows are, for messages. */
  what: string;
  fields: Readonly<Record<string, FieldSpec>>;
  /** A header needs one field of each group. */
  required: readonly (readonly string[])[];
  /** Sheets of a workbook to look at first. */
  sheetNames?: RegExp;
  expand?: Expand;
  /** Rewrites layouts that are not one record a row. */
  reshape?: (batches: AsyncIterable<RawBatch>) => AsyncIterable<RawBatch>;
};
