import { type RawRow, shown, textOf } from "../formats/raw-row.js";
import type { RefusedRow } from "../reading.js";
import type { Conventions } from "./conventions.js";
import { columnCount, type HeadingMatcher, type Layout } from "./layout.js";
import { plainNumber } from "./parse-number.js";
import { Row, RowFault } from "./row.js";

const TOTAL =
  /^(?:(?:grand|sub|daily|day|weekly|month|monthly|annual)[\s-]*)?(?:totals?|sum|average|avg|mean|jumla)\s*:?$/i;
const SUMMARY = /(?:^|\s)(?:(?:sub-?)?totals?|sum|averages?|avg|mean|jumla|rain(?:y)? days)(?:$|[\s:(])/i;
const MOST_NOTES = 5;

export function refusalOf({ file, source, layout }: Row, fault: RowFault): RefusedRow {
  const cells = source.cells.map((cell, index) => [layout.headings[index] || `column ${index + 1}`, textOf(cell)]);
  const cause = source.item === undefined ? fault.cause : `item ${source.item}: ${fault.cause}`;
  return { file, line: source.line, column: fault.column, cause, cells: Object.fromEntries(cells) };
}

/** Tells a sheet's records from what people put between them: totals, remarks, and the header over again. */
export class RowReader<T> {
  readonly warnings: string[] = [];
  private readonly replaced = new Map<Layout, Layout>();
  private fullRows = 0;
  private shortRows = 0;
  private notes = 0;

  constructor(
    private readonly matcher: HeadingMatcher,
    private readonly conventions: Conventions,
    private readonly toRecord: (row: Row) => T | null,
  ) {}

  rowOf(source: RawRow, layout: Layout, file: string): Row {
    return new Row(source, this.replaced.get(layout) ?? layout, file, this.conventions);
  }

  /** Null for a row that holds no record. `sheetLayout` is that of the sheet's first header. */
  read(row: Row, sheetLayout: Layout): T | RowFault | null {
    const { source } = row;
    try {
      if (source.fault) row.refuse(null, source.fault);
      if (!source.keys) {
        if (this.isPadding(row)) return null;
        if (this.mayBeHeader(row) && this.takeHeader(row, sheetLayout)) return null;
        this.checkWidth(row);
      }
      return this.toRecord(row);
    } catch (fault) {
      if (!(fault instanceof RowFault)) throw fault;
      return !source.keys && this.isAside(row) ? null : fault;
    }
  }

  private isPadding(row: Row): boolean {
    const first = row.source.cells.find((cell) => cell !== "" && textOf(cell) !== "");
    if (first === undefined) return true;
    if (typeof first === "string" && (first.startsWith("# ") || TOTAL.test(first.trim()))) return true;
    const key = textOf(row.raw(this.matcher.spec.required[0]?.[0] ?? ""));
    return TOTAL.test(key) || /^(?:grand )?total[ :]/i.test(key);
  }

  private mayBeHeader({ source }: Row): boolean {
    // Most rows hold a plain number, which is quicker to find than to rule out every other.
    if (source.cells.some((cell) => typeof cell === "string" && plainNumber(cell) >= 0)) return false;
    return source.cells.every((cell) => typeof cell === "string" && !/^\s*-?\d+(?:[.,/:-]|\s*$)/.test(cell));
  }

  /** Files pasted together repeat their header, not always with the same columns. */
  private takeHeader({ source, layout }: Row, sheetLayout: Layout): boolean {
    const headings = source.cells.map(textOf);
    if (headings.every((heading, index) => heading === (layout.headings[index] ?? ""))) return true;
    if (!this.matcher.matches(headings[0] ?? "").length && !this.matcher.matches(headings[1] ?? "").length)
      return false;
    const next = this.matcher.layoutOf(headings, source.line, layout.preamble);
    if (next.missing.length > 0 || columnCount(next) < 2) return false;
    this.replaced.set(sheetLayout, next);
    return true;
  }

  private checkWidth(row: Row): void {
    const { cells, unterminated } = row.source;
    const width = row.layout.headings.length;
    if (cells.length > width && cells.slice(width).some((cell) => typeof cell === "string" && cell.trim() !== "")) {
      row.refuse(
        null,
        `it has ${cells.length} cells under ${width} headings. A cell that holds the separator must be in quotes`,
      );
    }
    if (unterminated && cells.length < width - 1 && this.fullRows > 0 && this.shortRows === 0) {
      row.refuse(null, `the file ends after ${cells.length} of this row's ${width} cells: it may be cut short`);
    }
    if (cells.length < width) this.shortRows++;
    else this.fullRows++;
  }

  /** Asked only of a row that failed to read, so no record is ever taken for an aside. */
  private isAside({ source, file, layout }: Row): boolean {
    const filled = source.cells.map(textOf).filter((text) => text !== "");
    const [first = ""] = filled;
    if (SUMMARY.test(first) || filled.every((text) => /^[-=_*]+$/.test(text))) return true;
    if (filled.length > 1 || layout.headings.length < 2 || !/\p{L}[:.]? /u.test(first) || /[;\t|].*[;\t|]/.test(first))
      return false;
    if (++this.notes <= MOST_NOTES)
      this.warnings.push(`${file}, line ${source.line}: ${shown(first)} was taken for a remark and passed over.`);
    return true;
  }
}
