import type { ReactElement, ReactNode } from "react";
import type { Import } from "../../../src/imports/log/import-record.js";
import type { ReplacedRow } from "../../../src/server/replies.js";
import { capitalised, counted, moment, number } from "../../data/format.js";
import { at, type List } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { Card, Facts, type Figure, Figures } from "../../parts/layout.js";
import { Notice } from "../../parts/states.js";
import { Link } from "../../shell/address.js";
import { fieldName, forPeople, KIND_NAMES } from "./field-names.js";
import { storedSome } from "./import-outcome.js";
import { RefusedRows } from "./refused-rows.js";
import { RowExamples } from "./row-examples.js";
import { UndoImport } from "./undo-import.js";

const DOORS: Record<Import["via"], string> = {
  command: "from the command line",
  library: "from a program",
  upload: "as an upload",
  api: "through the API",
  events: "as events",
  edit: "by hand",
};

function titleOf(state: Import): string {
  const { file, status, via, undone_at } = state;
  const name = via === "edit" ? capitalised(file) : file;
  if (undone_at !== null) return `${name} is undone`;
  if (status === "running") return `Importing ${file}`;
  if (status === "failed") return storedSome(state) ? `${name} is only partly in` : `${name} was not imported`;
  return via === "edit" ? name : `${name} is in`;
}

function figuresOf({ new: added, changed, unchanged, refused, result, reading, via }: Import): Figure[] {
  const isFile = reading !== null || via === "upload";
  const revisions =
    result &&
    result.revised + result.withdrawn > 0 &&
    `${number(result.revised)} revised, ${number(result.withdrawn)} withdrawn`;
  return [
    { label: "New rows", value: number(added), note: unchanged > 0 && `${number(unchanged)} more were here already` },
    { label: "Replaced", value: number(changed) },
    { label: "Not read", value: number(refused), note: refused > 0 && <Link to="/import">Mend them</Link> },
    ...(result && isFile ? [{ label: "Diagnoses made", value: number(result.diagnosed), note: revisions }] : []),
  ];
}

function Running({ progress: { label, done, total } }: Pick<Import, "progress">): ReactElement {
  return (
    <>
      <progress aria-label={label} value={total === null ? undefined : done} max={total ?? undefined} />
      <p className="soft">
        {capitalised(label)}
        {done > 0 && `: ${number(done)}`}
        {total !== null && ` of ${number(total)}`}. You can leave this page; it carries on.
      </p>
    </>
  );
}

function Replaced({ id, changed }: Import): ReactNode {
  const rows = useResource<List<ReplacedRow>>(at`/v1/imports/${id}/replaced`).data?.items ?? [];
  const lines = rows.map(({ change }) => change);
  return (
    <RowExamples title={`${counted(changed, "row")} replaced`} lines={lines} total={changed} open={changed <= 10} />
  );
}

function HowItWasRead({ kind, factory_id, reading }: Import): ReactNode {
  if (!reading?.format) return null;
  const columns = Object.entries(reading.columns).map(([field, heading]) => [fieldName(field), `From “${heading}”`]);
  const dates = reading.date_order && { dmy: "Day first", mdy: "Month first" }[reading.date_order];
  const about = {
    Holds: kind && KIND_NAMES[kind],
    "For the factory": factory_id,
    "For the region": reading.place,
    Dates: dates,
  };
  return (
    <details>
      <summary>How it was read</summary>
      <Facts facts={{ ...about, ...Object.fromEntries(columns) }} />
    </details>
  );
}

export function ImportReport({ state, onUndone }: { state: Import; onUndone(): void }): ReactElement {
  const { file, status, via, by, created_at, result, error, warnings, undone_at } = state;
  const stands = undone_at === null && (status === "done" || (status === "failed" && storedSome(state)));
  return (
    <Card
      title={<span role="status">{titleOf(state)}</span>}
      note={[moment(created_at), by, DOORS[via]].filter(Boolean).join(" · ")}
    >
      {status === "running" && <Running progress={state.progress} />}
      {error && undone_at === null && <Notice tone="bad">{forPeople(error.detail)}</Notice>}
      {stands && via !== "edit" && <Figures figures={figuresOf(state)} />}
      {stands &&
        warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            <p className="prose">{forPeople(warning)}</p>
          </Notice>
        ))}
      {stands && state.changed > 0 && <Replaced {...state} />}
      {stands && result && result.first_refused.length > 0 && (
        <RefusedRows name={`Rows of ${file} that were not read`} rows={result.first_refused.slice(0, 10)} of={file} />
      )}
      <HowItWasRead {...state} />
      {(stands || state.undo) && <UndoImport of={state} onUndone={onUndone} />}
    </Card>
  );
}
