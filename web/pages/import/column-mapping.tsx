import type { ReactElement } from "react";
import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import type { SheetOutline } from "../../../src/server/replies.js";
import { OptionList, type Options } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { fieldName } from "./field-names.js";

/** Field to heading. Null leaves a field unread. */
export type Mapping = NonNullable<ReadingChoices["columns"]>;

type MappingProps = Pick<SheetOutline, "headings" | "fields"> & { mapping: Mapping; onChange(change: Mapping): void };

/** A line for each of the sheet's own columns, with what it is read as. */
export function ColumnMapping({ headings, fields, mapping, onChange }: MappingProps): ReactElement {
  const fieldOf = (heading: string): string => Object.keys(mapping).find((field) => mapping[field] === heading) ?? "";
  const remap = (heading: string, field: string): void => {
    const released = fieldOf(heading) === "" ? {} : { [fieldOf(heading)]: null };
    onChange({ ...released, ...(field && { [field]: heading }) });
  };
  const options: Options = [["", "Not used"], ...fields.map((field): Options[number] => [field, fieldName(field)])];
  const columns: Column<SheetOutline["headings"][number]>[] = [
    {
      heading: "Your column",
      cell: ({ heading, examples }) => (
        <Lines below={examples.join(" · ")}>
          <strong>{heading}</strong>
        </Lines>
      ),
    },
    {
      heading: "Is read as",
      cell: ({ heading }) => (
        <select
          aria-label={`Read ${heading} as`}
          className={fieldOf(heading) ? undefined : "unset"}
          value={fieldOf(heading)}
          onChange={(event) => remap(heading, event.target.value)}
        >
          <OptionList options={options} />
        </select>
      ),
    },
  ];
  return (
    <Card className="mapping" title="How the columns are read" note="Change any that are wrong.">
      <Table name="Columns" columns={columns} rows={headings} grid />
    </Card>
  );
}
