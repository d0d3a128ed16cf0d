import type { ReactElement } from "react";
import type { Limit } from "../../../src/compliance/standards.js";
import { number } from "../../data/format.js";
import { type FormValues, Input, Select } from "../../parts/controls.js";
import { type Column, Lines } from "../../parts/table.js";
import { commaSeparated, StandardsList } from "./standards-list.js";

const UNITS: Limit["unit"][] = ["µg/kg", "ppb", "mg/kg", "ppm", "g/kg", "%"];

const COLUMNS: Column<Limit>[] = [
  {
    heading: "Substance",
    cell: (limit) => (
      <Lines below={limit.crops.join(", ")}>
        <strong>{limit.analyte}</strong>
      </Lines>
    ),
  },
  {
    heading: "Market",
    cell: (limit) => <Lines below={limit.intended_use?.replaceAll("_", " ")}>{limit.market}</Lines>,
  },
  {
    heading: "At most",
    kind: "number",
    cell: (limit) => `${number(limit.max, 6)}${limit.unit === "%" ? "" : " "}${limit.unit}`,
  },
  { heading: "Source", kind: "wide", cell: (limit) => <span className="soft small">{limit.source}</span> },
];

function read(values: FormValues): object {
  return {
    analyte: values("analyte"),
    crops: commaSeparated(values("crops")),
    market: values("market"),
    intended_use: values("intended_use") || null,
    max: Number(values("max")),
    unit: values("unit"),
    source: values("source"),
  };
}

function fields(start: Partial<Limit>): ReactElement {
  return (
    <>
      <Input label="Substance" name="analyte" required autoFocus defaultValue={start.analyte} />
      <Input
        label="Crops"
        name="crops"
        required
        hint="With commas between them."
        defaultValue={start.crops?.join(", ")}
      />
      <Input label="Market" name="market" required defaultValue={start.market} />
      <Input
        label="Intended use"
        name="intended_use"
        hint="Empty for every use as food."
        defaultValue={start.intended_use ?? ""}
      />
      <Input label="At most" name="max" type="number" min={0} step="any" required defaultValue={start.max} />
      <Select label="Unit" name="unit" options={UNITS.map((unit) => [unit, unit])} defaultValue={start.unit} />
      <Input label="Source" name="source" required hint="The regulation or contract." defaultValue={start.source} />
    </>
  );
}

export function LimitsPage(): ReactElement {
  return (
    <StandardsList
      list="limits"
      title="Limits"
      noun="limit"
      note="Measured values are held against these. Regulations change, so check each source."
      columns={COLUMNS}
      fields={fields}
      read={read}
    />
  );
}
