import { isCurrent } from "../../domain/carried-findings.js";
import type { Sign } from "../../domain/episode.js";
import { changeEntry, OUTBOX, outboxEntry } from "../../domain/outbox-entry.js";
import type { AnalysisStore, IndexFilter, SignDays, Tally } from "../../ports/analysis-store.js";
import type { Clock } from "../../ports/clock.js";
import {
  cursorAt,
  EQUAL_FIELDS,
  filterBounds,
  type Position,
  readPage,
  SIGN_FIELDS,
  searchWords,
} from "../analysis-index.js";
import { plainName } from "../plain-name.js";
import { STORED_BODY, type StoredBody } from "./analysis-bodies.js";
import type { AnalysisRows } from "./analysis-rows.js";
import type { Connection } from "./connection.js";
import { insertRecord } from "./sqlite-records.js";

function select(filter: IndexFilter, after: Position | null = null): { from: string; values: unknown[] } {
  const tests = [filter.include_withdrawn ? "(current = 1 OR withdrawn = 1)" : "current = 1"];
  const values: unknown[] = [];
  const test = (text: string, ...given: unknown[]): void => {
    tests.push(text);
    values.push(...given);
  };
  for (const field of EQUAL_FIELDS) if (filter[field] !== undefined) test(`${field} = ?`, filter[field]);
  for (const { field, side, value } of filterBounds(filter)) test(`${field} ${side === "gte" ? ">=" : "<="} ?`, value);
  if (filter.query?.trim()) {
    const words = searchWords(filter.query).map((word) => `"${word}"`);
    test("+sequence IN (SELECT rowid FROM analysis_words WHERE analysis_words MATCH ?)", words.join(" ") || '""');
  }
  if (after) test("(day, ends_at, id) < (?, ?, ?)", after.day, after.ends_at, after.id);
  let index = filter.farmer_id === undefined ? "" : "INDEXED BY analyses_by_farmer";
  if (index === "" && filter.scope !== undefined && filter.scope !== "deliveries") {
    // Outbreaks and trends are a few among the diagnoses of deliveries.
    test("scope <> 'deliveries'");
    index = "INDEXED BY analyses_of_many";
  }
  if (index === "" && filter.updated_since !== undefined) index = "INDEXED BY analyses_by_update";
  if (filter.trouble !== undefined) {
    test("trouble = ?", filter.trouble);
    index = filter.include_withdrawn ? "" : "INDEXED BY analyses_by_trouble";
  }
  if (filter.delivery_id !== undefined) {
    test("sequence IN (SELECT sequence FROM analysis_deliveries WHERE delivery_id = ?)", filter.delivery_id);
    index = "NOT INDEXED";
  }
  return { from: `analyses ${index} WHERE ${tests.join(" AND ")}`, values };
}

export function sqliteAnalyses(connection: Connection, rows: AnalysisRows, clock: Clock): AnalysisStore {
  const { sql, read, write } = connection;
  return {
    get: (id) => read(() => rows.get(id)),
    list: (filter, page) =>
      read(() => {
        const { limit, after } = readPage(page);
        const { from, values } = select(filter, after);
        const found = sql<Position & { sequence: number }>(
          `SELECT sequence, day, ends_at, id FROM ${from} ORDER BY day DESC, ends_at DESC, id DESC LIMIT ?`,
        ).all(...values, limit + 1);
        const bodies = sql<StoredBody>(
          `SELECT ${STORED_BODY} FROM (SELECT key AS turn, value AS sequence FROM json_each(?))
           CROSS JOIN analyses USING (sequence) CROSS JOIN analysis_bodies USING (sequence) ORDER BY turn`,
        ).all(JSON.stringify(found.slice(0, limit).map(({ sequence }) => sequence)));
        const last = found.length > limit ? found[limit - 1] : undefined;
        return {
          items: bodies.map(rows.parse),
          next_cursor: last ? cursorAt(last) : null,
        };
      }),
    tally: (filter, by) =>
      read(() => {
        const { from, values } = select(filter);
        const fields = by.map(plainName);
        const columns = [...fields, "count(*) AS count", "total(weight_kg) AS weight_kg"].join(", ");
        // The plus keeps SQLite from walking an index, which reads the table out of order.
        const groups = fields.map((field) => `+${field}`).join(", ");
        const grouping = by.length > 0 ? `GROUP BY ${groups} ORDER BY ${groups}` : "HAVING count(*) > 0";
        return sql<Tally>(`SELECT ${columns} FROM ${from} ${grouping}`).all(...values);
      }),
    add: (analyses, options) =>
      write(() => {
        const added = analyses.filter((analysis) => rows.insert(analysis, null));
        for (const { id, supersedes } of added) {
          if (supersedes !== null) rows.retire(supersedes, id);
          if (options?.publish) insertRecord(connection, OUTBOX, outboxEntry(id, clock.now()));
        }
        return added.length;
      }),
    refile: (id, filing) => write(() => rows.amend(id, filing)),
    withdraw: (id, options) =>
      write(() => {
        const analysis = rows.get(id);
        if (!analysis || !isCurrent(analysis)) return;
        rows.retire(id, null);
        if (options?.publish) insertRecord(connection, OUTBOX, changeEntry(id, "withdrawn", clock.now()));
      }),
    setFeedback: (id, feedback, options) =>
      write(() => {
        for (const change of rows.review(id, feedback)) {
          if (!change.corrected || !options?.publish) continue;
          insertRecord(connection, OUTBOX, changeEntry(change.id, "corrected", clock.now()));
        }
      }),
    signs: (filter) =>
      read(() => {
        const { from, values } = select(filter);
        const query = `SELECT ${SIGN_FIELDS.join(", ")} FROM ${from} AND +trouble IS NOT NULL ORDER BY day, ends_at, id`;
        return sql<Sign>(query).all(...values);
      }),
    signDays: (troubles) =>
      read(() => {
        const days = sql<SignDays>(
          "SELECT DISTINCT trouble, day, first_day FROM analyses INDEXED BY analyses_by_trouble WHERE trouble = ? AND current = 1",
        );
        return troubles.flatMap((trouble) => days.all(trouble));
      }),
  };
}
