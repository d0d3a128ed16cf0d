import type { ReactNode } from "react";
import { cellText } from "../../../src/domain/csv-line.js";
import type { Preview } from "../../../src/intake/preview-file.js";
import { longDay } from "../../data/format.js";
import { Card } from "../../parts/layout.js";
import { Table } from "../../parts/table.js";
import { fieldName } from "./field-names.js";

const ROWS_SHOWN = 5;

/** Spells dates out, which is how a reader catches a day and a month that were swapped. */
function shown(value: unknown): string {
  const text = cellText(value);
  return /^\d{4}-\d\d-\d\d(T|$)/.test(text) ? `${longDay(text)} ${text.slice(11, 16).replace("00:00", "")}` : text;
}

export function FirstRows({ preview }: { preview: Preview }): ReactNode {
  const rows = preview.records.slice(0, ROWS_SHOWN);
  const columns = Object.keys(rows[0] ?? {})
    .filter((field) => field in preview.reading.columns || field === "date" || field === "delivered_at")
    .map((field) => ({
      heading: fieldName(field),
      cell: (row: object) => <span className="unbroken">{shown(Reflect.get(row, field))}</span>,
    }));
  return (
    rows.length > 0 && (
      <Card title="The first rows, as they were understood">
        <Table name="First rows" columns={columns} rows={rows} grid />
      </Card>
    )
  );
}
