import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import type { SheetOutline } from "../../../src/intake/outline-sheet.js";

/** How a person said that a sheet is to be read. An empty `as` leaves its kind to be worked out. */
export type ChosenReading = { as: string; choices: ReadingChoices };

/** The column that an export of refused rows adds to the sheet's own. */
export const WHY_NOT_READ = "why_not_read";

function keyOf({ headings }: SheetOutline): string {
  const own = headings.map(({ heading }) => heading).filter((heading) => heading !== WHY_NOT_READ);
  return `sababu reading ${JSON.stringify(own.sort())}`;
}

/** Next week's sheet has the same headings, and should not need mapping again. Kept in this browser. */
export function rememberReading(outline: SheetOutline, { as, choices }: ChosenReading): void {
  const { sheet: _sheet, year: _year, ...lasting } = choices;
  try {
    if (Object.values(lasting).some(Boolean)) {
      localStorage.setItem(keyOf(outline), JSON.stringify({ as, choices: lasting }));
    } else localStorage.removeItem(keyOf(outline));
  } catch {
    // A browser may refuse storage, and the import does not need it.
  }
}

export function rememberedReading(outline: SheetOutline): ChosenReading | null {
  try {
    return JSON.parse(localStorage.getItem(keyOf(outline)) ?? "null");
  } catch {
    return null;
  }
}
