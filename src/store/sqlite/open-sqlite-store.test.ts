import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../ports/clock.js";
import type { Store } from "../../ports/store.js";
import { scratchDir, scratchFile } from "../../testing/scratch.js";
import { storeConformance } from "../testing/store-conformance.js";
import { restoreStore, STORE_FILE } from "./backup.js";
import { connect } from "./connection.js";
import { MIGRATIONS, migrate } from "./migrations.js";
import { openSqliteStore } from "./open-sqlite-store.js";

async function open(dataDir: string): Promise<Store> {
  const store = await openSqliteStore({ dataDir, clock: systemClock });
  onTestFinished(() => store.close());
  return store;
}

function openRaw(dataDir: string): Database {
  const database = new Sqlite(join(dataDir, STORE_FILE));
  onTestFinished(() => void database.close());
  return database;
}

describe("conformance", () =>
  storeConformance(async (clock) => {
    const dataDir = scratchDir();
    return () => openSqliteStore({ dataDir, clock });
  }));

describe("the store's file", () => {
  it("is upgraded by the steps that it lacks, keeping its data", async () => {
    const dataDir = scratchDir();
    await (await open(dataDir)).records("notes").put({ id: "kept" });
    const database = openRaw(dataDir);
    migrate(database, [...MIGRATIONS, "CREATE TABLE later AS SELECT id FROM records"]);
    expect(database.prepare("SELECT id FROM later").all()).toEqual([{ id: "kept" }]);
    await expect(open(dataDir)).rejects.toMatchObject({ code: "store_too_new" });
  });

  it("is refused, untouched, when it is another program's or no database at all", async () => {
    const [foreign, damaged] = [scratchDir(), scratchDir()];
    openRaw(foreign).exec("CREATE TABLE accounts (id)");
    const before = readFileSync(join(foreign, STORE_FILE));
    await expect(open(foreign)).rejects.toMatchObject({ code: "store_foreign" });
    expect(readFileSync(join(foreign, STORE_FILE)).equals(before)).toBe(true);
    writeFileSync(join(damaged, STORE_FILE), "not a database, whatever its name says".repeat(20));
    await expect(open(damaged)).rejects.toMatchObject({ code: "store_damaged" });
    await expect(open(scratchFile("a-file", ""))).rejects.toMatchObject({ code: "store_unavailable" });
  });

  it("forbids changing the audit log", async () => {
    const dataDir = scratchDir();
    await (await open(dataDir)).audit.append(() => [
      { sequence: 1, previous_hash: "", hash: "h", timestamp: "", body: {} },
    ]);
    const database = openRaw(dataDir);
    for (const text of [
      "UPDATE audit SET hash = 'x'",
      "DELETE FROM audit",
      "REPLACE INTO audit VALUES (1, '', 'x', '', '{}')",
    ]) {
      expect(() => database.exec(text)).toThrow("append-only");
    }
  });

  it("waits for another writer without stopping the event loop", async () => {
    const dataDir = scratchDir();
    const notes = (await open(dataDir)).records("notes");
    const rival = openRaw(dataDir).exec("BEGIN IMMEDIATE");
    const written = notes.put({ id: "a" });
    await new Promise(setImmediate);
    expect(await notes.get("a")).toBeNull();
    rival.exec("COMMIT");
    await written;
    expect(await notes.get("a")).toEqual({ id: "a" });
  });

  it("reports a full disk, and still stores the writes that fit", async () => {
    const database = openRaw(scratchDir()).exec("CREATE TABLE notes (bytes); PRAGMA max_page_count = 10");
    const { write, sql, column } = connect(database);
    const store = (size: number): Promise<unknown> =>
      write(() => sql("INSERT INTO notes VALUES (zeroblob(?))").run(size));
    const [, large] = await Promise.allSettled([store(1), store(1_000_000), store(2)]);
    expect(large).toMatchObject({ reason: { code: "store_full" } });
    expect(column("SELECT length(bytes) FROM notes").all()).toEqual([1, 2]);
  });
});

describe("a backup", () => {
  it("holds what was committed while another process writes, and is restored only into an empty folder", async () => {
    const [live, restored, path] = [scratchDir(), scratchDir(), join(scratchDir(), "new", "copy.sqlite")];
    const store = await open(live);
    await store.records("notes").put({ id: "committed" });
    openRaw(live).exec(`BEGIN IMMEDIATE; INSERT INTO records VALUES ('notes', 'half', '{"id":"half"}')`);
    await store.backup(path);
    await expect(store.backup(path)).rejects.toMatchObject({ code: "backup_exists" });
    await expect(restoreStore(path, live)).rejects.toMatchObject({ code: "backup_exists" });
    await restoreStore(path, restored);
    expect(await (await open(restored)).records("notes").list()).toEqual([{ id: "committed" }]);
  });

  it("is refused when it is empty or cut short", async () => {
    const path = join(scratchDir(), "copy.sqlite");
    await (await open(scratchDir())).backup(path);
    const cut = scratchFile("cut.sqlite", readFileSync(path).subarray(0, 30_000));
    await expect(restoreStore(cut, scratchDir())).rejects.toMatchObject({ code: "store_damaged" });
    await expect(restoreStore(scratchFile("empty", ""), scratchDir())).rejects.toMatchObject({
      code: "backup_invalid",
    });
  });
});
