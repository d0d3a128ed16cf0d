import type { Database } from "better-sqlite3";
import { SababuError } from "../../domain/sababu-error.js";
import { fileByStanding } from "./file-by-standing.js";

/** "SABB", which tells a store from any other SQLite file. */
const APPLICATION_ID = 0x53414242;

/** SQL, or code for a step that has to read the records. */
type Migration = string | ((database: Database) => void);

/** A store's version is how many of these it has had. Once released, a step is never changed. */
export const MIGRATIONS: readonly Migration[] = [
  `
  CREATE TABLE deliveries (
    sequence INTEGER PRIMARY KEY,
    factory_id TEXT NOT NULL, delivery_id TEXT NOT NULL, farmer_id TEXT NOT NULL, day TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX deliveries_by_id ON deliveries (factory_id, delivery_id);
  CREATE INDEX deliveries_by_farmer ON deliveries (factory_id, farmer_id, day);
  CREATE INDEX deliveries_by_day ON deliveries (factory_id, day);

  CREATE TABLE facts (
    kind TEXT, scope TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, scope, key)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE fact_versions (kind TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE days (
    factory_id TEXT, day TEXT, version INTEGER NOT NULL, summarised INTEGER NOT NULL, PRIMARY KEY (factory_id, day)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX days_stale ON days (factory_id, day) WHERE version > summarised;

  CREATE TABLE summaries (
    factory_id TEXT NOT NULL, day TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX summaries_by_place ON summaries (factory_id, kind, id, day);
  CREATE INDEX summaries_by_day ON summaries (factory_id, day);

  CREATE TABLE reviews (factory_id TEXT PRIMARY KEY, from_day TEXT NOT NULL, token TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE marks (
    factory_id TEXT, farmer_id TEXT, from_day TEXT NOT NULL, due_at INTEGER NOT NULL, marked_at INTEGER NOT NULL,
    urgent INTEGER NOT NULL, publish INTEGER NOT NULL, place TEXT NOT NULL,
    holder TEXT, lease_until INTEGER NOT NULL DEFAULT 0, marked_again INTEGER,
    PRIMARY KEY (factory_id, farmer_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX marks_by_place ON marks (place);
  CREATE INDEX marks_by_due ON marks (due_at);
  CREATE INDEX marks_urgent ON marks (due_at) WHERE urgent = 1;
  CREATE INDEX marks_held ON marks (holder) WHERE holder IS NOT NULL;

  -- Narrow, so that a tally reads little. The record itself is in analysis_bodies.
  CREATE TABLE analyses (
    sequence INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    factory_id TEXT NOT NULL, farmer_id TEXT, collection_point_id TEXT, region_id TEXT,
    scope TEXT NOT NULL, type TEXT NOT NULL, status TEXT NOT NULL, category TEXT, condition TEXT, severity TEXT,
    first_day TEXT NOT NULL, day TEXT NOT NULL, starts_at INTEGER NOT NULL, ends_at INTEGER NOT NULL,
    weight_kg REAL, updated_at INTEGER NOT NULL, current INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX analyses_by_farmer ON analyses (farmer_id, day);
  CREATE INDEX analyses_by_day ON analyses (day, ends_at);
  CREATE TABLE analysis_bodies (sequence INTEGER PRIMARY KEY, basis TEXT, body TEXT NOT NULL) STRICT;
  CREATE TABLE analysis_deliveries (
    delivery_id TEXT, sequence INTEGER, PRIMARY KEY (delivery_id, sequence)
  ) STRICT, WITHOUT ROWID;
  CREATE VIRTUAL TABLE analysis_words USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  CREATE TABLE passages (digest TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

  CREATE TABLE audit (
    sequence INTEGER PRIMARY KEY, previous_hash TEXT NOT NULL, hash TEXT NOT NULL, timestamp TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX audit_by_time ON audit (timestamp);
  CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
  CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
  -- REPLACE deletes without firing a delete trigger.
  CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit WHEN NEW.sequence <= (SELECT max(sequence) FROM audit)
    BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;

  CREATE TABLE records (collection TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (collection, id)) STRICT;
  CREATE TABLE blobs (key TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
  `,
  // Facts gain the history of their imports, and deliveries name their factory and day by number.
  `
  ALTER TABLE facts ADD COLUMN history TEXT;

  CREATE TABLE factories (number INTEGER PRIMARY KEY, factory_id TEXT NOT NULL UNIQUE) STRICT;
  INSERT INTO factories (factory_id) SELECT DISTINCT factory_id FROM deliveries;

  DROP INDEX deliveries_by_id;
  DROP INDEX deliveries_by_farmer;
  DROP INDEX deliveries_by_day;
  ALTER TABLE deliveries RENAME TO first_deliveries;
  CREATE TABLE deliveries (
    sequence INTEGER PRIMARY KEY,
    factory INTEGER NOT NULL, delivery_id TEXT NOT NULL, farmer_id TEXT NOT NULL, day INTEGER NOT NULL,
    body TEXT, history TEXT
  ) STRICT;
  INSERT INTO deliveries (sequence, factory, delivery_id, farmer_id, day, body)
    SELECT sequence, number, delivery_id, farmer_id, CAST(replace(day, '-', '') AS INTEGER), body
    FROM first_deliveries CROSS JOIN factories USING (factory_id) ORDER BY sequence;
  DROP TABLE first_deliveries;
  CREATE UNIQUE INDEX deliveries_by_id ON deliveries (factory, delivery_id);
  CREATE INDEX deliveries_by_farmer ON deliveries (factory, farmer_id, day);
  CREATE INDEX deliveries_by_day ON deliveries (factory, day);
  CREATE INDEX deliveries_reused ON deliveries (factory) WHERE instr(delivery_id, '~');
  `,
  fileByStanding,
];

/** Refuses a file that is another program's, or a newer release's, before anything is written to it. */
export function storeVersion(database: Database, known: number = MIGRATIONS.length): number {
  const { version, application, tables } = database
    .prepare(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { version: number; application: number; tables: number };
  if (tables > 0 && application !== APPLICATION_ID) {
    throw new SababuError("store_foreign", `${database.name} is not a Sababu store. Choose another data folder.`);
  }
  if (version > known) {
    throw new SababuError(
      "store_too_new",
      `${database.name} was written by a newer Sababu (store version ${version}; this one reads up to ${known}). Upgrade Sababu.`,
      { kind: "failed" },
    );
  }
  return version;
}

/** Call it inside a write transaction, so that a store is upgraded wholly and by one process. */
export function migrate(database: Database, migrations: readonly Migration[] = MIGRATIONS): void {
  for (const step of migrations.slice(storeVersion(database, migrations.length))) {
    if (typeof step === "string") database.exec(step);
    else step(database);
  }
  database.pragma(`application_id = ${APPLICATION_ID}`);
  database.pragma(`user_version = ${migrations.length}`);
}
