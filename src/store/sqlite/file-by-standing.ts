import type { Database, Statement } from "better-sqlite3";
import type { Citation, NewAnalysis } from "../../domain/analysis.js";
import { isCurrent } from "../../domain/carried-findings.js";
import { systemClock } from "../../ports/clock.js";
import { searchText } from "../analysis-index.js";
import { analysisBodies, mapCitations } from "./analysis-bodies.js";
import { analysisRows, indexRow, REFILE } from "./analysis-rows.js";

const TABLES = `
  ALTER TABLE analyses ADD COLUMN cause TEXT;
  ALTER TABLE analyses ADD COLUMN confidence REAL;
  ALTER TABLE analyses ADD COLUMN review_basis TEXT;
  ALTER TABLE analyses ADD COLUMN trouble TEXT;
  ALTER TABLE analyses ADD COLUMN trouble_scope TEXT;
  ALTER TABLE analyses ADD COLUMN grader_id TEXT;
  ALTER TABLE analyses ADD COLUMN deliveries INTEGER;
  ALTER TABLE analyses ADD COLUMN withdrawn INTEGER;
  CREATE INDEX analyses_by_trouble ON analyses (trouble, day, first_day) WHERE trouble IS NOT NULL AND current = 1;
  CREATE INDEX analyses_of_many ON analyses (scope, day, ends_at) WHERE scope <> 'deliveries';
  CREATE INDEX analyses_by_update ON analyses (updated_at);
  CREATE INDEX analyses_reviewed ON analyses (farmer_id) WHERE review_basis IS NOT NULL;

  CREATE TABLE analysis_samples (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, text BLOB NOT NULL) STRICT;
  ALTER TABLE analysis_bodies RENAME TO plain_bodies;
  CREATE TABLE analysis_bodies (
    sequence INTEGER PRIMARY KEY, basis TEXT, sample INTEGER NOT NULL, body BLOB NOT NULL, feedback TEXT
  ) STRICT;
`;

type PlainRow = { sequence: number; basis: string | null; body: string; updated_at: number };

/** The step from format 1: files each analysis under the verdict that stands, and compresses it. */
export function fileByStanding(database: Database): void {
  database.exec(TABLES);
  const prepared = new Map<string, Statement>();
  function sql<Row>(text: string): Statement<unknown[], Row> {
    const statement = prepared.get(text) ?? database.prepare(text);
    prepared.set(text, statement);
    return statement as Statement<unknown[], Row>;
  }
  const column = <Value>(text: string): Statement<unknown[], Value> => sql<Value>(text).pluck();
  const { pack } = analysisBodies({ sql, column });
  const passage = (digest: string): Citation =>
    JSON.parse(column<string>("SELECT body FROM passages WHERE digest = ?").get(digest) ?? "");
  const next = sql<PlainRow>(
    `SELECT sequence, basis, body, updated_at FROM plain_bodies JOIN analyses USING (sequence)
     WHERE sequence > ? ORDER BY sequence LIMIT 1`,
  );

  const leftBehind: NewAnalysis[] = [];
  for (let row = next.get(0); row; row = next.get(row.sequence)) {
    const analysis = mapCitations(JSON.parse(row.body) as NewAnalysis, passage);
    const { sample, body, feedback } = pack(analysis);
    sql("INSERT INTO analysis_bodies VALUES (?, ?, ?, ?, ?)").run(row.sequence, row.basis, sample, body, feedback);
    column(REFILE).get(...indexRow(analysis, row.updated_at), analysis.id);
    if (feedback === null) continue;
    sql("REPLACE INTO analysis_words (rowid, text) VALUES (?, ?)").run(row.sequence, searchText(analysis));
    if (!isCurrent(analysis)) leftBehind.push(analysis);
  }
  database.exec("DROP TABLE plain_bodies");

  // Format 1 left a field or laboratory finding on the superseded record.
  const rows = analysisRows({ sql, column }, systemClock);
  for (const { id, feedback } of leftBehind) rows.review(id, feedback);
}
