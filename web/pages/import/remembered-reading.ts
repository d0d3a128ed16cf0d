import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import { isMendingColumn } from "../../../src/intake/table/mending-columns.js";
import type { SheetOutline } from "../../../src/server/replies.js";
import { recall, remember } from "../../data/browser-memory.js";

/** How a person said that a sheet is to be read. An empty `as` leaves its kind to be worked out. */
export type ChosenReading = { as: string; choices: ReadingChoices };

/** `habits` are how the last such sheet was written. They count only where this one's own cells are silent. */
export type RememberedReading = ChosenReading & { habits: ReadingChoices };

function keyOf({ headings }: SheetOutline): string {
  const own = headings.map(({ heading }) => heading).filter((heading) => !isMendingColumn(heading));
  return `reading ${JSON.stringify(own.sort())}`;
}

/** Next week's sheet has the same headings, and should not need mapping again. Kept in this browser. */
export function rememberReading(outline: SheetOutline, { as, choices }: ChosenReading): void {
  const { sheet: _sheet, year: _year, month: _month, encoding: _encoding, ...lasting } = choices;
  remember(keyOf(outline), Object.values(lasting).some(Boolean) ? { as, choices: lasting } : null);
}

export function rememberedReading(outline: SheetOutline): RememberedReading | null {
  const last: ChosenReading | null = recall(keyOf(outline));
  if (!last) return null;
  const { date_order, decimal_mark, percent_scale, ...choices } = last.choices;
  return { as: last.as, choices, habits: { date_order, decimal_mark, percent_scale } };
}
