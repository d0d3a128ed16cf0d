import type { IntakeSettings } from "../config/intake-settings.js";
import { SababuError } from "../domain/sababu-error.js";

export type Limits = IntakeSettings["limits"];

const BREACHES: Record<keyof Limits, [fault: string, unit: string]> = {
  max_file_bytes: ["the file is too large", "bytes"],
  max_document_bytes: ["too large to hold in memory at once (CSV and JSON Lines files are streamed)", "bytes"],
  max_row_characters: ["the row is too long", "characters"],
  max_columns: ["there are too many columns", "columns"],
  max_nesting: ["the JSON is nested too deeply", "levels"],
  max_weather_rows: ["the file has too many weather readings", "rows"],
};

export function describeLimit(limit: keyof Limits, limits: Limits): string {
  const [fault, unit] = BREACHES[limit];
  return `${fault}. The limit is ${limits[limit].toLocaleString("en")} ${unit} (intake.limits.${limit})`;
}

export function overLimit(where: string, limit: keyof Limits, limits: Limits): SababuError {
  return new SababuError("input_too_large", `${where}: ${describeLimit(limit, limits)}.`, { kind: "too_large" });
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}
