import { CATEGORIES } from "../../domain/category.js";
import type { CellLayers, Habits } from "../layers/cell-layers.js";
import { type FarmFindings, type FarmNote, TRAILS } from "../layers/farm-note.js";
import type { PlaceDay } from "../layers/follow-farm.js";
import { type CellRow, cellFrom, cellRow, findingsFrom, findingsRow } from "./stored-rows.js";

// One place's day is a line of JSON values with tabs between: its name, its cells, two numbers for each delivery's
// note, and then the findings on each poor one.

const [CELLS, NOTES] = [1, 2];
const SUSPECTS = [null, ...CATEGORIES];

export const openingOf = (place: string): string => `${JSON.stringify(place)}\t`;

export function placeLine(place: string, cells: CellLayers[], notes: FarmNote[]): string {
  const numbers: number[] = [];
  let rest = "";
  for (const { print, trail, trouble, suspected, findings } of notes) {
    numbers.push(print * TRAILS + trail, trouble * SUSPECTS.length + SUSPECTS.indexOf(suspected));
    if (findings) rest += `\t${JSON.stringify(findingsRow(print, findings))}`;
  }
  return `${openingOf(place)}${JSON.stringify(cells.map(cellRow))}\t${JSON.stringify(numbers)}${rest}`;
}

/** Each part of the line is parsed only when it is asked for. */
export class StoredPlace implements PlaceDay {
  private readonly parts: string[];
  private knownCells: CellLayers[] | null = null;
  private numbers: number[] | null = null;

  constructor(
    readonly habits: Habits,
    line: string,
  ) {
    this.parts = line.split("\t");
  }

  get cells(): CellLayers[] {
    this.knownCells ??= (JSON.parse(this.parts[CELLS] as string) as CellRow[]).map(cellFrom);
    return this.knownCells;
  }

  note(print: number): Omit<FarmNote, "findings"> | null {
    this.numbers ??= JSON.parse(this.parts[NOTES] as string) as number[];
    let found = -1;
    for (let index = 0; index < this.numbers.length; index += 2) {
      if (Math.floor((this.numbers[index] as number) / TRAILS) !== print) continue;
      if (found >= 0) return null;
      found = index;
    }
    if (found < 0) return null;
    const suspicion = this.numbers[found + 1] as number;
    const trouble = Math.floor(suspicion / SUSPECTS.length);
    const suspected = SUSPECTS[suspicion - trouble * SUSPECTS.length] ?? null;
    return { print, trail: (this.numbers[found] as number) % TRAILS, trouble, suspected };
  }

  findings(print: number): FarmFindings | null {
    const opening = `[${print},`;
    const row = this.parts.find((part, index) => index > NOTES && part.startsWith(opening));
    return row === undefined ? null : findingsFrom(JSON.parse(row));
  }
}
