import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import Sqlite, { type Database } from "better-sqlite3";
import { SababuError } from "../../domain/sababu-error.js";
import type { AuditStore } from "../../ports/audit-store.js";
import { systemClock } from "../../ports/clock.js";
import type { Progress } from "../../ports/progress.js";
import type { Copied } from "../mongodb/collections.js";
import { type Connection, connect } from "../mongodb/connection.js";
import { migrate } from "../mongodb/migrations.js";
import { mongoAudit } from "../mongodb/mongo-audit.js";
import { STORE_FILE } from "../sqlite/backup.js";
import { connect as connectSqlite } from "../sqlite/connection.js";
import { openSqliteStore } from "../sqlite/open-sqlite-store.js";
import { sqliteAudit } from "../sqlite/sqlite-audit.js";
import { storeError } from "../sqlite/store-error.js";
import { copySection } from "./copy-section.js";
import { sectionsOf } from "./sections.js";

export type TransferOptions<Verdict> = {
  dataDir: string;
  url: string;
  /** Run on both audit logs. The two must agree. */
  verify(audit: AuditStore): Promise<Verdict>;
  progress?: Progress;
  signal?: AbortSignal;
};

/** `copied` is what this run wrote, which is less than all when it resumed another. */
export type CollectionCount = { collection: string; embedded: number; mongodb: number; copied: number };

export type Transfer<Verdict> = { collections: CollectionCount[]; audit: Verdict };

async function requireEmpty({ database, sababu_schema, name }: Connection): Promise<void> {
  for (const collection of await database.collections()) {
    const { collectionName } = collection;
    if (collectionName === sababu_schema.collectionName || collectionName.startsWith("system.")) continue;
    if ((await collection.findOne({}, { projection: { _id: 1 } })) === null) continue;
    const message = `${name} holds a store already, and is never overwritten. Name an empty database in SABABU_MONGODB_URL.`;
    throw new SababuError("migration_target_used", message);
  }
}

/** From here until the copy is checked, the target refuses to open. Gives what earlier runs have copied. */
function begin(target: Connection, run: string): Promise<Record<string, Copied>> {
  const { sababu_schema } = target;
  return target.run(async () => {
    if (!(await sababu_schema.findOne({ _id: "schema" }))?.transfer) await requireEmpty(target);
    const before = await sababu_schema.findOneAndUpdate({ _id: "schema" }, { $set: { "transfer.run": run } });
    return before?.transfer?.copied ?? {};
  });
}

async function copyAndCheck<Verdict>(
  database: Database,
  target: Connection,
  { verify, progress, signal, dataDir }: TransferOptions<Verdict>,
): Promise<Transfer<Verdict>> {
  const run = randomUUID();
  const earlier = await begin(target, run);
  const forget = (note: string): Promise<unknown> =>
    target.run(() => target.sababu_schema.updateOne({ "transfer.run": run }, { $unset: { [note]: true } }));

  async function differs(collection: string, how: string): Promise<SababuError> {
    await forget(`transfer.copied.${collection}`);
    const message = `The copy of ${collection} differs from the embedded store: ${how}. Run \`sababu migrate\` again to copy it anew.`;
    return new SababuError("migration_mismatch", message, { kind: "failed" });
  }

  const writesSeen = (): unknown => database.pragma("data_version", { simple: true });
  const before = writesSeen();
  const source = connectSqlite(database);
  const collections: CollectionCount[] = [];
  // One snapshot throughout.
  database.exec("BEGIN");
  for (const section of sectionsOf(source, Object.keys(earlier))) {
    const { collection, counted = {} } = section;
    const copied = await copySection({ target, run, progress, signal }, section, earlier[collection]);
    const embedded = section.count();
    const mongodb = await target.run(() => target.database.collection(collection).countDocuments(counted));
    if (mongodb !== embedded) throw await differs(collection, `it has ${mongodb} records, not ${embedded}`);
    collections.push({ collection, embedded, mongodb, copied });
  }
  const audit = await verify(mongoAudit(target));
  if (!isDeepStrictEqual(audit, await verify(sqliteAudit(source))))
    throw await differs("audit", "its chain is another");
  database.exec("COMMIT");

  if (writesSeen() !== before) {
    const message = `The store in ${dataDir} was written to during the copy. Stop what uses it, then run \`sababu migrate\` again.`;
    throw new SababuError("migration_source_changed", message, { kind: "failed" });
  }
  await forget("transfer");
  return { collections, audit };
}

/** Copies an embedded store into an empty MongoDB database. Stopped anywhere, it can simply be run again. */
export async function transferStore<Verdict>(options: TransferOptions<Verdict>): Promise<Transfer<Verdict>> {
  // Opening it checks the file, and brings an earlier release's up to date.
  await (await openSqliteStore({ dataDir: options.dataDir, clock: systemClock })).close();
  const path = join(options.dataDir, STORE_FILE);
  const target = await connect(options.url);
  let database: Database | undefined;
  try {
    await migrate(target);
    database = new Sqlite(path);
    return await copyAndCheck(database, target, options);
  } catch (error) {
    throw storeError(error, path);
  } finally {
    database?.close();
    await target.close();
  }
}
