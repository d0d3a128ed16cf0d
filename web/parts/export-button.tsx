import type { ReactElement } from "react";
import { csvLine } from "../../src/domain/csv-line.js";
import { useAction } from "../data/use-action.js";
import { Button } from "./controls.js";
import { Failure } from "./states.js";

function save(name: string, rows: object[]): void {
  if (rows.length === 0) throw new Error("There is nothing here to export.");
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = rows.map((row) => csvLine(headings.map((heading) => Reflect.get(row, heading))));
  // The byte order mark tells Excel that the text is UTF-8.
  const file = new Blob(["\ufeff", csvLine(headings), ...lines], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.csv` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves a list as CSV, with a column for each field of its rows. */
export function ExportButton({ name, rows }: { name: string; rows(): object[] | Promise<object[]> }): ReactElement {
  const action = useAction();
  return (
    <>
      <Button
        look="quiet"
        icon="download"
        aria-label={`Export ${name} as CSV`}
        disabled={action.busy}
        onClick={() => action.run(async () => save(name.replaceAll(" ", "-"), await rows()))}
      >
        {action.busy ? "Exporting…" : "Export"}
      </Button>
      <Failure of={action} />
    </>
  );
}
