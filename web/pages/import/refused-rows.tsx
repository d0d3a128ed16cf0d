import type { ReactElement } from "react";
import type { RefusedRow } from "../../../src/intake/reading.js";
import { capitalised } from "../../data/format.js";
import { type Column, Lines, Table } from "../../parts/table.js";

type Refusal = Pick<RefusedRow, "line" | "column" | "cause"> & { file?: string };

const COLUMNS: Column<Refusal>[] = [
  {
    heading: "Row",
    cell: (row) => (
      <Lines below={row.file}>
        <strong>Line {row.line}</strong>
      </Lines>
    ),
  },
  { heading: "Column", cell: (row) => row.column },
  { heading: "Why it was not read", kind: "wide", cell: (row) => capitalised(row.cause) },
];

export function RefusedRows({ rows, name }: { rows: Refusal[]; name: string }): ReactElement {
  return <Table name={name} columns={COLUMNS} rows={rows} />;
}
