import { type Day, dayFromNumber, dayNumber } from "../domain/day.js";

/** The true value lies from `least` to `most`, in parts per billion. */
export type Measurement = { least: number; most: number; text: string };

const PER_MILLE = 1e6;
const PARTS_PER_BILLION = new Map([
  ["ppb", 1],
  ["ug/kg", 1],
  ["mcg/kg", 1],
  ["ng/g", 1],
  ["ppm", 1e3],
  ["mg/kg", 1e3],
  ["ug/g", 1e3],
  ["g/kg", PER_MILLE],
  ["%", 1e7],
  ["percent", 1e7],
  ["g/100g", 1e7],
]);

const NOT_DETECTED = /^(?:n\.?d\.?|not detected|none detected|bdl|<\s*lo[dq])$/i;
const AMOUNT = /^(<=|>=|[<>≤≥])?\s*(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?|\.\d+)\s*([^\d\s.,].*)?$/i;

function factorOf(unit: string): number | undefined {
  return PARTS_PER_BILLION.get(unit.normalize("NFKC").toLowerCase().replaceAll("μ", "u").replace(/\s+/g, ""));
}

/** Rounded, so that 0.002 ppm is exactly 2 ppb. */
export function inPartsPerBillion(amount: number, unit: string): number {
  return Number((amount * (factorOf(unit) ?? Number.NaN)).toPrecision(12));
}

/** A value to hold against a limit in `limitUnit`, or the reason why it cannot be. */
export function readMeasurement(value: number | string, unit: string | null, limitUnit: string): Measurement | string {
  const written = String(value).trim();
  if (NOT_DETECTED.test(written)) return { least: 0, most: 0, text: "not detected" };
  const [, sign = "", digits, ownUnit] = AMOUNT.exec(written) ?? [];
  if (digits === undefined) return `its value "${written}" is not an amount`;
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) return `the comma in "${written}" may mark thousands or decimals`;
  const stated = ownUnit ?? unit;
  if (stated === null) return `its value ${written} has no unit`;
  const factor = factorOf(stated);
  // Moisture "in ppb" is a slip of the pen, and would pass any limit.
  if (factor === undefined || (limitUnit === "%" && factor < PER_MILLE)) {
    return `its unit "${stated}" cannot be converted to ${limitUnit}`;
  }
  const amount = inPartsPerBillion(Number(digits.replace(",", ".")), stated);
  const text = `${sign}${digits} ${stated}`;
  if (/[<≤]/.test(sign)) return { least: 0, most: amount, text };
  if (sign === "") return { least: amount, most: amount, text };
  return { least: sign === ">" ? amount * (1 + 1e-9) : amount, most: Number.POSITIVE_INFINITY, text };
}

/** The calendar date of `YYYY-MM-DD`, with or without a time. Other forms are ambiguous, and give null. */
export function readDay(text: string | null): Day | null {
  if (text === null || !/^\d{4}-\d\d-\d\d(?:$|[T ])/.test(text)) return null;
  const day = text.slice(0, 10);
  return dayFromNumber(dayNumber(day)) === day ? day : null;
}
