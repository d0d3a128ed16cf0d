import { basename } from "node:path";
import { SababuError } from "../../domain/sababu-error.js";
import { type RawBatch, type RawRow, shown, textOf } from "../formats/raw-row.js";
import { fullYear, monthNumber, wallClockOfDate } from "../table/parse-moment.js";
import { isBlankWord } from "../table/parse-number.js";
import { rainUnitIn } from "./units.js";

const YEAR = /(?<![\d.])(?:19|20)\d\d(?!\d)/;

const NOT_THE_PERIOD = /^(total|sum|mean|average|max)|export|print|generat|creat|updat|prepar|since|establish/i;

type Month = { month: number; year: number | null };
/** Months across and days down, or days across and months down. */
type Grid = { labels: number[] } & ({ months: Map<number, Month> } | { days: Map<number, number> });

function monthOf(text: string): Month | null {
  const [, isoYear, isoMonth] = /^(\d{4})-(\d\d)(?:-01)?$/.exec(text) ?? [];
  if (isoYear) return { month: Number(isoMonth), year: Number(isoYear) };
  const [, name = "", year] = /^([a-z]{3,9})[\s.'/-]*(\d{4}|\d\d)?\s*(?:\(.*\)|mm)?$/.exec(text.toLowerCase()) ?? [];
  const month = monthNumber(name);
  return month === null ? null : { month, year: year === undefined ? null : fullYear(year) };
}

function dayOfMonth(text: string): number | null {
  const day = Number(/^(\d{1,2})(?:st|nd|rd|th|\.0?)?$/i.exec(text)?.[1]);
  return day >= 1 && day <= 31 ? day : null;
}

function gridOf(texts: string[]): Grid | null {
  const found = <T>(read: (text: string) => T | null): Map<number, T> =>
    new Map(
      texts.flatMap((text, index) =>
        [read(text)].flatMap((value) => (value === null ? [] : [[index, value] as const])),
      ),
    );
  // The columns that say which day or month a row is: those so headed, else those on the left.
  const labelsBeside = (values: Map<number, unknown>): number[] => {
    const headed = [...found((text) => /^(day|date|month|year|siku|tarehe|mwezi|mwaka)/i.exec(text)).keys()];
    return [...headed, ...Array.from({ length: Math.min(...values.keys()) }, (_, index) => index)];
  };
  const months = found(monthOf);
  if (months.size >= 2 && !texts.some((text) => /^[\d.,]+$/.test(text) && !YEAR.test(text)))
    return { months, labels: labelsBeside(months) };
  const days = found(dayOfMonth);
  return days.size >= 28 && [...days.values()].every((day, index) => day === index + 1)
    ? { days, labels: labelsBeside(days) }
    : null;
}

/** A title may name two months as well, but no days of the month follow it. */
function startsGrid(rows: RawRow[]): boolean {
  const texts = rows.slice(0, 30).map(({ cells }) => cells.map(textOf));
  return texts.some((row, index) => {
    const grid = gridOf(row);
    if (grid === null || "days" in grid) return grid !== null;

    return texts
      .slice(index + 1, index + 4)
      .some((below) => grid.labels.some((column) => dayOfMonth(below[column] ?? "") !== null));
  });
}

/** Follows one sheet down, through its titles and any number of grids. */
class GridSheet {
  grid: Grid | null = null;
  private titleYear: number | null = null;
  private unit: string | null = null;
  private lastMonth = 0;
  /** Titles that disagree settle nothing. */
  private readonly yearsAbove = new Set<number>();

  constructor(
    private readonly file: string,
    private readonly fallbackYear: number | null,
  ) {}

  unfold(row: RawRow): RawRow[] {
    const texts = row.cells.map(textOf);
    const readings = this.grid && this.readings(this.grid, row, texts);
    if (readings) {
      this.yearsAbove.clear();
      return readings;
    }
    const grid = gridOf(texts);
    this.grid = grid ?? this.grid;
    const title = texts.filter((text) => monthOf(text) === null).join(" ");
    const year = Number(YEAR.exec(title)?.[0]);
    if (year && !NOT_THE_PERIOD.test(title.trim())) {
      this.yearsAbove.add(year);
      [this.titleYear, this.lastMonth] = [this.yearsAbove.size === 1 ? year : null, 0];
    }
    this.unit = rainUnitIn(texts.join(" ")) ?? this.unit;
    return [];
  }

  private readings(grid: Grid, row: RawRow, texts: string[]): RawRow[] | null {
    const labels = grid.labels.map((column) => texts[column] ?? "");
    const rowYear = Number(labels.find((text) => /^(19|20)\d\d$/.test(text))) || null;
    if ("days" in grid) {
      const named = labels.map(monthOf).find((month) => month !== null);
      const month = named?.month ?? labels.map(dayOfMonth).find((number) => number !== null && number <= 12);
      if (!month) return null;
      // A season's sheet runs on into the next year.
      if (month < this.lastMonth && (named?.year ?? rowYear) === null) this.titleYear = this.year(row) + 1;
      this.titleYear = named?.year ?? rowYear ?? this.titleYear;
      this.lastMonth = month;
      return [...grid.days].flatMap(([index, day]) => this.reading(row, index, this.year(row), month, day));
    }
    const day = labels.map(dayOfMonth).find((number) => number !== null);
    if (!day) return null;
    this.titleYear = rowYear ?? this.titleYear;
    let [year, lastMonth] = [0, 0];
    return [...grid.months].flatMap(([index, { month, year: stated }]) => {
      year = stated ?? (year || this.year(row)) + (month < lastMonth ? 1 : 0);
      lastMonth = month;
      return this.reading(row, index, year, month, day);
    });
  }

  private year({ line }: RawRow): number {
    const year = this.titleYear ?? this.fallbackYear;
    if (year !== null) return year;
    throw new SababuError(
      "year_missing",
      `${this.file}, line ${line}: this day-by-month sheet does not name one year. Give it with --year 2024, or in a title above the grid.`,
    );
  }

  private reading({ line, cells }: RawRow, index: number, year: number, month: number, day: number): RawRow[] {
    const date = `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
    const row = { line, keys: ["date", this.unit ? `rain (${this.unit})` : "rain"], cells: [date, cells[index] ?? ""] };
    if (wallClockOfDate(year, month, day) !== null) return [row];
    const text = textOf(cells[index]);
    const isFiller = isBlankWord(text) || /^(x+|\/+|nil|0([.,]0+)?)$/i.test(text);
    return isFiller ? [] : [{ ...row, fault: `${shown(text)} is entered for ${date}, a day that does not exist` }];
  }
}

/** Turns a rain gauge's day-by-month grids into a row a day. Any other sheet passes through. */
export async function* unfoldGrids(
  batches: AsyncIterable<RawBatch>,
  file: string,
  year: number | undefined,
): AsyncIterable<RawBatch> {
  let sheet: GridSheet | null = null;
  let sheetName: string | null | undefined;
  for await (const batch of batches) {
    if (batch.sheet !== sheetName && batch.rows.length > 0) {
      sheetName = batch.sheet;
      const isGrid = !batch.rows[0]?.keys && startsGrid(batch.rows);
      const named = YEAR.exec(batch.sheet ?? "") ?? YEAR.exec(basename(file));
      sheet = isGrid ? new GridSheet(file, year ?? (named && Number(named[0]))) : null;
    }
    const current = sheet;
    yield current ? { ...batch, rows: batch.rows.flatMap((row) => current.unfold(row)) } : batch;
  }
}
