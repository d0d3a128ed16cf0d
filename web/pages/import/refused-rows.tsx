import type { ReactElement } from "react";
import type { RefusedRow } from "../../../src/intake/reading.js";
import { capitalised } from "../../data/format.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { forPeople } from "./field-names.js";

type Refusal = Pick<RefusedRow, "file" | "line" | "column" | "cause">;

/** With `of`, the rows are all from that file, and only a workbook's sheet is named. */
export function RefusedRows({ rows, name, of }: { rows: Refusal[]; name: string; of?: string }): ReactElement {
  const sourceOf = ({ file }: Refusal): string => (of ? file.slice(of.length).replace(/^ \(sheet |\)$/g, "") : file);
  const columns: Column<Refusal>[] = [
    {
      heading: "Where",
      cell: (row) => (
        <Lines below={sourceOf(row)}>
          <strong className="unbroken">Row {row.line}</strong>
        </Lines>
      ),
    },
    {
      heading: "Why it was not read",
      kind: "wide",
      cell: ({ cause, column }) => <Lines below={column && `Column: ${column}`}>{capitalised(forPeople(cause))}</Lines>,
    },
  ];
  return <Table name={name} columns={columns} rows={rows} />;
}
