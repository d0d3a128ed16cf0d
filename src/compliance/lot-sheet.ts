import { groupBy } from "../domain/group-by.js";
import type { Sheet, SheetRow } from "../ports/sheet.js";
import { blankLot, type Certificate, type Lot, type QcTest } from "./lot.js";

/** Laboratories often give each analyte a column of its own. */
const ANALYTE_COLUMNS = {
  moisture: "Moisture",
  aflatoxin: "Aflatoxin",
  aflatoxin_b1: "Aflatoxin B1",
  total_aflatoxins: "Total aflatoxins",
  ochratoxin_a: "Ochratoxin A",
  deoxynivalenol: "Deoxynivalenol",
  zearalenone: "Zearalenone",
  fumonisins: "Fumonisins",
  mycotoxin: "Mycotoxin",
  ergot: "Ergot",
} as const;

const VERDICT = /^(?:pass|fail)(?:ed)?$/i;

function toxin(...names: string[]): { names: string[]; type: "number" } {
  const units = ["", "ppb", "ppm", "µg/kg", "ug/kg", "mg/kg"];
  return { names: names.flatMap((name) => units.map((unit) => `${name} ${unit}`)), type: "number" };
}

export const LOT_SHEET = {
  what: "lots",
  required: [["lot" as const]],
  fields: {
    lot: { names: ["lot number", "lot no", "lot id", "lot name", "batch", "batch number", "batch no"] },
    site: { names: ["store", "warehouse"] },
    crop: { names: ["commodity", "grain", "product"] },
    season: { names: [] },
    market: { names: ["destination"] },
    intended_use: { names: ["use"] },
    test_type: { names: ["test", "test name", "analyte", "parameter"] },
    result: { names: ["pass fail", "verdict", "test result"] },
    value: { names: ["result value", "measured value", "reading", "level"], type: "number" },
    unit: { names: ["units", "uom"] },
    test_date: { names: ["date", "tested on", "date tested", "sample date"], type: "date" },
    certificate: { names: ["cert type", "certificate type", "cert"] },
    expiry: { names: ["expiry date", "expires", "valid until", "certificate expiry"], type: "date" },
    open_nc_count: { names: ["open nonconformances", "open ncs", "open nc"], type: "number" },
    moisture: { names: ["moisture content"], type: "number" },
    aflatoxin: toxin("aflatoxin", "aflatoxins"),
    aflatoxin_b1: toxin("aflatoxin b1", "afb1"),
    total_aflatoxins: toxin("total aflatoxins", "total aflatoxin"),
    ochratoxin_a: toxin("ochratoxin a", "ochratoxin", "ota"),
    deoxynivalenol: toxin("deoxynivalenol", "don"),
    zearalenone: toxin("zearalenone"),
    fumonisins: toxin("fumonisins", "fumonisin"),
    mycotoxin: toxin("mycotoxin", "mycotoxins"),
    ergot: { names: [], type: "number" },
  },
} satisfies Sheet<string>;

type Field = keyof typeof LOT_SHEET.fields;

const DESCRIBING = ["site", "crop", "season", "market", "intended_use"] as const;
export type LotDefaults = Partial<Pick<Lot, (typeof DESCRIBING)[number] | "as_of">>;

/** `tests` and `certificates` are null where the sheet has no column for them. */
export type LotRow = Pick<Lot, "name" | (typeof DESCRIBING)[number]> & {
  tests: QcTest[] | null;
  certificates: Certificate[] | null;
  open_nc_count: number | null;
};

function measured(row: SheetRow<Field>, field: Field): Pick<QcTest, "value" | "unit"> {
  const text = row.text(field);
  // Only the sheet knows its decimal mark. "<0.5" and "ND" stay as they are written.
  const value = text !== null && /^[\d\s.,]+$/.test(text) ? row.number(field) : text;
  const heading = row.column(field)?.heading ?? "";
  const known = /%|(?<![a-z])pp[bm]\b|[µμum]g\/kg/i.exec(heading)?.[0];
  return { value, unit: known ?? /[([]([^)\]]+)[)\]]$/.exec(heading)?.[1]?.trim() ?? null };
}

function testsOf(row: SheetRow<Field>): QcTest[] | null {
  const columns = (Object.keys(ANALYTE_COLUMNS) as (keyof typeof ANALYTE_COLUMNS)[]).filter((field) => row.has(field));
  // Any other column that says Pass or Fail is a test, named by its heading.
  const others = row.others().filter(([, text]) => VERDICT.test(text));
  if (columns.length + others.length === 0 && !row.has("test_type")) return null;
  const [type, date, verdict] = [row.text("test_type"), row.day("test_date"), row.text("result")];
  const tests: QcTest[] = columns.flatMap((field) => {
    const cell = measured(row, field);
    const common = { type: ANALYTE_COLUMNS[field], date };
    if (VERDICT.test(String(cell.value))) return { ...common, result: String(cell.value), value: null, unit: null };
    return cell.value === null ? [] : { ...common, ...cell, result: type === null ? verdict : null };
  });
  for (const [heading, result] of others)
    tests.push({ type: heading || "Unnamed", date, result, value: null, unit: null });
  if (type === null) {
    const orphan = tests.length === 0 && (verdict !== null || row.text("value") !== null);
    return orphan ? row.refuse("test_type", "there is a result, but no test that it belongs to") : tests;
  }
  const resultIsValue = row.text("value") === null && /^(?:[<>≤≥\d]|nd$)/i.test(verdict ?? "");
  const { value, unit } = measured(row, resultIsValue ? "result" : "value");
  return [...tests, { type, date, result: resultIsValue ? null : verdict, value, unit: row.text("unit") ?? unit }];
}

export function readLotRow(row: SheetRow<Field>): LotRow {
  const certificate = row.text("certificate");
  if (certificate === null && row.text("expiry") !== null && row.has("certificate")) {
    row.refuse("certificate", "there is an expiry date, but no certificate that it belongs to");
  }
  const open_nc_count = row.number("open_nc_count");
  if (open_nc_count !== null && !(Number.isInteger(open_nc_count) && open_nc_count >= 0)) {
    row.refuse("open_nc_count", "it is not a count");
  }
  return {
    name: row.required("lot"),
    site: row.text("site"),
    crop: row.text("crop"),
    season: row.text("season"),
    market: row.text("market"),
    intended_use: row.text("intended_use"),
    tests: testsOf(row),
    certificates: certificate ? [{ type: certificate, expiry: row.day("expiry") }] : row.has("certificate") ? [] : null,
    open_nc_count,
  };
}

/** A row that could not be read. It may have held a failure, so its lot cannot come out clean; nor any, if it names none. */
export type LostRow = { lot: string | null; where: string };

/** Gathers rows into lots, in the order in which they first appear. */
export function lotsOfRows(rows: LotRow[], lost: LostRow[], defaults: LotDefaults): Lot[] {
  const hasTests = rows.some((row) => row.tests !== null);
  const hasCertificates = rows.some((row) => row.certificates !== null);
  // Or a failure entered under "w-17" would leave "W-17" clean.
  const byLot = groupBy(rows, (row) => row.name.toLowerCase());
  const lostByLot = groupBy(lost, (row) => row.lot?.toLowerCase() ?? "");
  const keys = [...new Set([...byLot.keys(), ...lostByLot.keys()])].filter((key) => key !== "");
  return keys.map((key) => {
    const [own, ownLost] = [byLot.get(key) ?? [], lostByLot.get(key) ?? []];
    const counts = own.flatMap((row) => row.open_nc_count ?? []);
    const lot: Lot = {
      ...blankLot(own[0]?.name ?? ownLost[0]?.lot ?? key),
      as_of: defaults.as_of ?? null,
      qc_tests: hasTests ? own.flatMap((row) => row.tests ?? []) : null,
      certificates: hasCertificates ? own.flatMap((row) => row.certificates ?? []) : null,
      open_nonconformances: counts.length > 0 ? { count: counts.reduce((a, b) => Math.max(a, b)), names: [] } : null,
      unread: ownLost.map((row) => `A row of this lot could not be read (${row.where}).`),
    };
    const nameless = lostByLot.get("")?.[0];
    if (nameless) lot.unread.push(`A row that names no lot may be this one's (${nameless.where}).`);
    for (const field of DESCRIBING) {
      const stated = [
        ...groupBy(
          own.flatMap((row) => row[field] ?? []),
          (text) => text.toLowerCase(),
        ).values(),
      ];
      lot[field] = stated[0]?.[0] ?? defaults[field] ?? null;
      if (stated.length > 1) lot.unread.push(`The rows disagree on the ${field}; only ${lot[field]} was checked.`);
    }
    return lot;
  });
}
