import { type ReactElement, useMemo, useState } from "react";
import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import type { Import } from "../../../src/imports/log/import-record.js";
import type { PreviewReply as Preview } from "../../../src/server/import-schemas.js";
import type { SheetOutline } from "../../../src/server/replies.js";
import { counted, daySpan, number } from "../../data/format.js";
import { request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useResource } from "../../data/use-resource.js";
import { useSettled } from "../../data/use-settled.js";
import { Button, Input, type Options, Select } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Failure, Notice } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";
import { ColumnMapping, type Mapping } from "./column-mapping.js";
import { fieldName, forPeople, KIND_NAMES } from "./field-names.js";
import { FirstRows } from "./first-rows.js";
import { PreviewEffect } from "./preview-effect.js";
import { Conventions } from "./reading-choices.js";
import { ReadingWarning } from "./reading-warning.js";
import { RefusedRows } from "./refused-rows.js";
import { type ChosenReading, rememberedReading, rememberReading } from "./remembered-reading.js";

const NOTHING_CHOSEN: ChosenReading = { as: "", choices: {} };

function summaryOf({ record_count, refused_count, days }: Preview): string {
  const refused = refused_count > 0 ? `, and ${number(refused_count)} cannot` : "";
  const dated = days ? ` Dates: ${daySpan(days)}.` : "";
  return `${counted(record_count, "row")} can be read${refused}.${dated} Nothing is stored yet.`;
}

function missingColumns({ required }: SheetOutline, mapping: Mapping): string | null {
  const missing = required.flatMap((group) => (group.some((field) => mapping[field]) ? [] : (group[0] ?? [])));
  if (missing.length === 0) return null;
  return `Below, please choose the column for ${missing.map((field) => `“${fieldName(field)}”`).join(" and for ")}.`;
}

/** The preview's headings hold for a sheet that had to be reshaped, such as a grid of rain by day and month. */
function headingsOf(outline: SheetOutline | undefined, preview: Preview | undefined): SheetOutline["headings"] {
  const found = outline?.headings ?? [];
  const read = preview?.reading.headings.filter(Boolean);
  return read?.map((heading) => found.find((each) => each.heading === heading) ?? { heading, examples: [] }) ?? found;
}

type SheetPreviewProps = {
  file: File;
  /** Another file follows, which has to be held against all of this one. */
  waitsForEnd: boolean;
  cancelLabel: string;
  onStarted(started: Import): void;
  onCancel(): void;
};

export function SheetPreview({ file, waitsForEnd, cancelLabel, onStarted, onCancel }: SheetPreviewProps): ReactElement {
  const { places, factories, caller } = useWorkspace();
  const action = useAction();
  const [about, setAbout] = useState({ place: "", factory_id: factories.length === 1 ? factories[0] : "" });
  const [chosen, setChosen] = useState<ChosenReading | null>(null);
  // A region or a factory changes no row, so a click on Import need not wait for the preview that follows typing one.
  const [typedLast, setTypedLast] = useState(false);
  const [sheets, setSheets] = useState<string[]>([]);

  const outlineQuery = { name: file.name, as: chosen?.as, sheet: chosen?.choices.sheet };
  const outlined = useResource<SheetOutline>(withQuery("/v1/console/sheet-outline", outlineQuery), file);
  const outline = outlined.data;
  // Once a sheet is chosen, the outline knows of no other.
  if (outline && outline.sheets.length > sheets.length) setSheets(outline.sheets);
  const remembered = useMemo(() => outline && rememberedReading(outline), [outline]);
  const { as, choices } = chosen ?? remembered ?? NOTHING_CHOSEN;

  const reading = {
    name: file.name,
    as,
    ...choices,
    columns: JSON.stringify(choices.columns),
    remembered: JSON.stringify(remembered?.habits),
  };
  const query = { ...reading, ...useSettled(about, action.busy) };
  const waits = outlined.loading && !chosen;
  const previewed = useResource<Preview>(waits ? null : withQuery("/v1/imports/preview", query), file);
  const { data: preview, error } = previewed;
  const loading = outlined.loading || previewed.loading;
  const kind = as || preview?.kind || "";
  const mapping = { ...(preview?.reading.columns ?? outline?.columns), ...choices.columns };
  const headings = headingsOf(outline, preview);
  const toMap = error?.code === "columns_missing" && outline && headings.length > 0 && missingColumns(outline, mapping);

  function reread(changed: ChosenReading): void {
    setChosen(changed);
    setTypedLast(false);
  }
  function type(changed: Partial<typeof about>): void {
    setAbout({ ...about, ...changed });
    setTypedLast(true);
  }
  const choose = (changed: ReadingChoices): void => reread({ as, choices: changed });
  // Once columns are mapped by hand, the kind must not be guessed afresh from them.
  const remap = (change: Mapping): void =>
    reread({ as: kind || "deliveries", choices: { ...choices, columns: { ...choices.columns, ...change } } });
  const start = (replace: boolean): void =>
    action.run(async () => {
      const asked = { ...reading, ...about, as: kind, replace, wait: waitsForEnd };
      const started = await request<Import>("POST", withQuery("/v1/imports", asked), file);
      if (outline) rememberReading(outline, { as: kind, choices: { ...remembered?.habits, ...choices } });
      onStarted(started);
    });
  const ready = preview !== undefined && (typedLast || !loading) && !action.busy;
  const wasReadOtherwise = Boolean(preview?.earlier_readings.length);
  const importLabel = preview ? `Import ${counted(preview.record_count, "row")}` : "Import";
  const status = preview ? summaryOf(preview) : "This file cannot be imported yet.";

  return (
    <div className="stack" aria-busy={loading}>
      <Card title={file.name} note={<span role="status">{loading ? "Reading the file…" : status}</span>}>
        {error && (
          <Notice tone={toMap ? "warn" : "bad"}>
            <div className="row apart">
              <p className="prose">{toMap || forPeople(error.message)}</p>
              {[0, 429].includes(error.status) && <Button onClick={previewed.reload}>Try again</Button>}
            </div>
          </Notice>
        )}
        {remembered && !chosen && (
          <Notice>
            Read as you chose the last time that a sheet had these columns, unless its own cells show otherwise.
          </Notice>
        )}
        {preview?.warnings.map((warning) => (
          <ReadingWarning key={warning} warning={warning} onChanged={previewed.reload} />
        ))}
        {preview && <PreviewEffect preview={preview} />}
        {error && <Conventions choices={choices} onChange={choose} code={error.code} />}
        <div className="fields narrow">
          <Select
            label="This file holds"
            options={[["", "Work it out"], ...Object.entries(KIND_NAMES)]}
            value={kind}
            onChange={(event) => reread({ as: event.target.value, choices: { ...choices, columns: undefined } })}
          />
          {sheets.length > 1 && (
            <Select
              label="Sheets to read"
              options={[["", "All that fit"], ...sheets.map((sheet): Options[number] => [sheet, sheet])]}
              value={choices.sheet ?? ""}
              onChange={(event) => choose({ ...choices, sheet: event.target.value || undefined })}
            />
          )}
          {kind === "weather" && (
            <Input
              label="For the region"
              hint="Empty if the file names it, or covers the whole factory."
              suggestions={places.filter((place) => place.kind === "region").map(({ id }) => id)}
              onChange={({ target }) => type({ place: target.value.trim() })}
            />
          )}
          {factories.length > 1 && caller.factory_id === null && (
            <Input
              label="For the factory"
              hint="For rows that name none."
              suggestions={factories}
              onChange={({ target }) => type({ factory_id: target.value.trim() })}
            />
          )}
        </div>
        <details>
          <summary>Dates, numbers and units</summary>
          <Conventions choices={choices} onChange={choose} />
        </details>
        <Failure of={action} />
        <div className="row">
          {wasReadOtherwise && (
            <Button look="primary" disabled={!ready} onClick={() => start(true)}>
              Replace the earlier reading
            </Button>
          )}
          <Button look={wasReadOtherwise ? undefined : "primary"} disabled={!ready} onClick={() => start(false)}>
            {action.busy ? "Importing…" : importLabel}
          </Button>
          <Button disabled={action.busy} onClick={onCancel}>
            {cancelLabel}
          </Button>
        </div>
      </Card>
      <div className="columns top">
        {headings.length > 0 && (
          <ColumnMapping
            headings={headings}
            fields={preview?.fields ?? outline?.fields ?? []}
            mapping={mapping}
            onChange={remap}
          />
        )}
        {preview && preview.refused_count > 0 && (
          <Card
            title={`${counted(preview.refused_count, "row")} cannot be read`}
            note="The rest can be imported now. These are kept, so that you can mend them and import them later."
          >
            <RefusedRows name="Rows that cannot be read" rows={preview.refused} of={file.name} />
          </Card>
        )}
      </div>
      {preview && <FirstRows preview={preview} />}
    </div>
  );
}
