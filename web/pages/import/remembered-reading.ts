import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import type { SheetOutline } from "../../../src/intake/outline-sheet.js";
import { recall, remember } from "../../data/browser-memory.js";

/** How a person said that a sheet is to be read. An empty `as` leaves its kind to be worked out. */
export type ChosenReading = { as: string; choices: ReadingChoices };

/** The column that an export of refused rows adds to the sheet's own. */
export const WHY_NOT_READ = "why_not_read";

function keyOf({ headings }: SheetOutline): string {
  const own = headings.map(({ heading }) => heading).filter((heading) => heading !== WHY_NOT_READ);
  return `reading ${JSON.stringify(own.sort())}`;
}

/** Next week's sheet has the same headings, and should not need mapping again. Kept in this browser. */
export function rememberReading(outline: SheetOutline, { as, choices }: ChosenReading): void {
  const { sheet: _sheet, year: _year, ...lasting } = choices;
  remember(keyOf(outline), Object.values(lasting).some(Boolean) ? { as, choices: lasting } : null);
}

export function rememberedReading(outline: SheetOutline): ChosenReading | null {
  return recall(keyOf(outline));
}
