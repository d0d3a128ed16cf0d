import { type ReactElement, useState } from "react";
import type { Import } from "../../../src/app/service/imports.js";
import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import { cellText } from "../../../src/domain/csv-line.js";
import type { Preview } from "../../../src/intake/preview-file.js";
import { counted, longDay } from "../../data/format.js";
import { request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Button, Input, Select } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Failure, Notice } from "../../parts/states.js";
import { Table } from "../../parts/table.js";
import { useWorkspace } from "../../shell/workspace.js";
import { fieldName, KIND_NAMES } from "./field-names.js";
import { ColumnMapping, Conventions } from "./reading-choices.js";
import { RefusedRows } from "./refused-rows.js";
import { usePreview } from "./use-preview.js";

const ROWS_SHOWN = 5;

/** Spells dates out, which is how a reader catches a day and a month that were swapped. */
function shown(value: unknown): string {
  const text = cellText(value);
  return /^\d{4}-\d\d-\d\d(T|$)/.test(text) ? `${longDay(text)}\u00a0${text.slice(11, 16)}` : text;
}

function FirstRows({ preview }: { preview: Preview }): ReactElement {
  const rows = preview.records.slice(0, ROWS_SHOWN);
  const fields = Object.keys(rows[0] ?? {}).filter(
    (field) => field in preview.reading.columns || /date|_at$/.test(field),
  );
  const columns = fields
    .filter((field) => field !== "counted_at")
    .map((field) => ({
      heading: fieldName(field),
      cell: (row: object) => <span className="unbroken">{shown(Reflect.get(row, field))}</span>,
    }));
  return (
    <Card title="The first rows, as they were understood">
      <Table name="First rows" columns={columns} rows={rows} grid />
    </Card>
  );
}

/** The server's messages also name command-line options, for which this page has questions instead. */
function forPeople(message: string): string {
  return (
    message
      .split(/(?<=\.)\s+/)
      .filter((sentence) => !/ --[a-z]|intake\.\w/.test(sentence))
      .join(" ") || message
  );
}

type SheetPreviewProps = { file: File; onStarted(started: Import): void; onCancel(): void };

export function SheetPreview({ file, onStarted, onCancel }: SheetPreviewProps): ReactElement {
  const { places, factories, caller } = useWorkspace();
  const action = useAction();
  const [about, setAbout] = useState({ as: "", place: "", factory_id: factories.length === 1 ? factories[0] : "" });
  const [choices, setChoices] = useState<ReadingChoices>({});
  const query = { name: file.name, ...about, ...choices, columns: JSON.stringify(choices.columns) };
  const { previewed, loading } = usePreview(file, query);
  const { preview, error } = previewed ?? {};
  const found = previewed?.error
    ? previewed.found
    : preview && { headings: preview.reading.headings, fields: preview.fields };
  const kind = about.as || preview?.kind || "";
  const start = (): void =>
    action.run(async () => onStarted(await request("POST", withQuery("/v1/imports", { ...query, as: kind }), file)));
  // Once columns are mapped by hand, the kind must not be guessed afresh from them.
  const remap = (changed: ReadingChoices): void => {
    setAbout({ ...about, as: kind || "deliveries" });
    setChoices(changed);
  };
  const summary =
    preview &&
    `${counted(preview.record_count, "row")} can be read${preview.refused_count > 0 ? `, and ${preview.refused_count} cannot` : ""}. Nothing is stored yet.`;

  return (
    <div className="stack" aria-busy={loading}>
      <Card
        title={file.name}
        note={
          <span role="status">{loading ? "Reading the file…" : (summary ?? "This file needs a little help.")}</span>
        }
      >
        {error && (
          <Notice tone="bad">
            <p className="prose">{forPeople(error.message)}</p>
          </Notice>
        )}
        {preview?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {forPeople(warning)}
          </Notice>
        ))}
        {error && <Conventions choices={choices} onChange={setChoices} code={error.code} />}
        <div className="fields wide">
          <Select
            label="This file holds"
            options={[["", "Work it out"], ...Object.entries(KIND_NAMES)]}
            value={kind}
            onChange={(event) => {
              setAbout({ ...about, as: event.target.value });
              setChoices({ ...choices, columns: undefined });
            }}
          />
          {kind === "weather" && (
            <Input
              label="For the region"
              hint="Empty if the file names it, or covers the whole factory."
              suggestions={places.filter((place) => place.kind === "region").map(({ id }) => id)}
              onBlur={({ target }) => setAbout({ ...about, place: target.value.trim() })}
            />
          )}
          {factories.length > 1 && caller.factory_id === null && (
            <Input
              label="For the factory"
              hint="For rows that name none."
              suggestions={factories}
              onBlur={({ target }) => setAbout({ ...about, factory_id: target.value.trim() })}
            />
          )}
        </div>
        <details>
          <summary>Dates, numbers and units</summary>
          <Conventions choices={choices} onChange={setChoices} />
        </details>
        <Failure of={action} />
        <div className="row">
          <Button look="primary" disabled={loading || !preview || action.busy} onClick={start}>
            {preview ? `Import ${counted(preview.record_count, "row")}` : "Import"}
          </Button>
          <Button onClick={onCancel}>Choose another file</Button>
        </div>
      </Card>
      {preview && <FirstRows preview={preview} />}
      <div className="columns">
        {found && found.headings.length > 0 && (
          <Card title="How the columns are read" note="Change any that are wrong.">
            <ColumnMapping {...found} read={preview?.reading.columns ?? {}} choices={choices} onChange={remap} />
          </Card>
        )}
        {preview && preview.refused_count > 0 && (
          <Card
            title={`${counted(preview.refused_count, "row")} cannot be read`}
            note="The rest can be imported now. These are kept, so that you can mend them and import them later."
          >
            <RefusedRows name="Rows that cannot be read" rows={preview.refused.map(({ file: _, ...row }) => row)} />
          </Card>
        )}
      </div>
    </div>
  );
}
