import type { StoreParts, WorkOptions } from "../../config/work.js";
import { newHolder } from "../../diagnosis/queue/lease-holder.js";
import { markCollector } from "../../diagnosis/queue/mark-collector.js";
import { type FactKind, type Facts, pairKey } from "../../domain/fact.js";
import type { JsonObject } from "../../domain/json.js";
import { SababuError } from "../../domain/sababu-error.js";
import type { FactEntry } from "../../ports/fact-store.js";
import { asItStands, findImport, importRecord, importRecordsIn, isAbandoned, isVisibleTo } from "../log/import-log.js";
import type { Import, ImportRecord } from "../log/import-record.js";
import { openRefusedRows } from "../refused/refused-rows.js";
import { EFFECTS } from "../storing/fact-effects.js";
import { BATCH } from "../storing/store-pages.js";
import { type JournalPage, readJournal, type UndoCounts, unpack } from "./journal.js";
import { applyStatements, BEFORE_HISTORY, entryOf, sameFact, statementsOf } from "./statements.js";

export type Auditor = { audit(kind: string, fields: JsonObject): Promise<{ log_hash: string }> };

/** With `factory_id`, only an import that is wholly that factory's is found. */
export type UndoOptions = WorkOptions & { by: string; factory_id?: string };

type Tally = UndoCounts & { others: Set<number> };

const noUndoing = (): Tally => ({ removed: 0, restored: 0, kept: 0, changed_since: 0, others: new Set() });
const same = <T extends object>(first: T | null, second: T | null): boolean =>
  first && second ? sameFact(first, second) : first === second;

/** The entry as if the import had never been. Null if the import has no part in it. */
function without<T extends object>(entry: FactEntry<T>, stamp: number, tally: Tally): FactEntry<T> | null {
  const statements = statementsOf(entry);
  const last = statements.findLastIndex(({ by }) => by === stamp);
  if (last < 0) return null;
  const rest = statements.filter(({ by }) => by !== stamp);
  const reverted = entryOf(entry, rest);
  const later = statements.slice(last + 1);
  if (later.length > 0 || same(reverted.record, entry.record)) {
    tally.kept++;
    if (!same(applyStatements(statements.slice(0, last + 1)), entry.record)) tally.changed_since++;
    tally.others.add(rest.at(-1)?.by ?? BEFORE_HISTORY);
  } else tally[reverted.record ? "restored" : "removed"]++;
  return reverted;
}

/** One transaction takes back the pages' rows and notes on the pages that it has, so a kill loses no place. */
async function undoPages<Kind extends FactKind>(
  parts: StoreParts,
  { kind, stamp }: { kind: Kind; stamp: number },
  pages: JournalPage[],
  publish: boolean | undefined,
): Promise<void> {
  const { facts } = parts.store;
  const unique = new Map(
    pages.flatMap((page) => unpack(page.addresses)).map((each) => [pairKey(each.scope, each.key), each]),
  );
  const lookup = { addresses: [...unique.values()] };
  // A delivery's effects need nothing read beforehand.
  const stored = kind === "deliveries" ? [] : await facts.entries(kind, lookup);
  const versions = stored.flatMap((entry) => statementsOf(entry).flatMap(({ record }) => record ?? []));
  const effect = await EFFECTS[kind]({ ...parts, bypass: false, undoing: true }, versions as Facts[Kind][]);

  await facts.revise(kind, lookup, (found) => {
    const tally = noUndoing();
    const marks = markCollector(parts.clock.now().getTime(), publish);
    const entries = found.flatMap((entry) => {
      const reverted = without(entry, stamp, tally);
      if (reverted && !same(reverted.record, entry.record)) effect(marks, reverted.record, entry.record);
      return reverted ?? [];
    });
    const undone = { ...tally, others: [...tally.others] };
    const journal = pages.map(({ id, counts }, index) => ({
      id,
      counts,
      addresses: null,
      ...(index === 0 && { undone }),
    }));
    return { records: [], entries, journal, marks: marks.marks() };
  });
}

async function takeBack(
  parts: StoreParts,
  record: ImportRecord,
  kind: FactKind,
  stamp: number,
  options: WorkOptions,
): Promise<Tally> {
  const { bulk, publish, progress, signal } = options;
  let waiting: JournalPage[] = [];
  let [rows, done] = [0, 0];
  async function flush(): Promise<void> {
    signal?.throwIfAborted();
    await undoPages(parts, { kind, stamp }, waiting, publish);
    const updated_at = parts.clock.now().toISOString();
    await importRecordsIn(parts.store).update(record.id, (latest) => latest && { ...latest, updated_at });
    [waiting, done, rows] = [[], done + rows, 0];
    progress?.step(`Undoing ${record.file}`, done, null);
  }
  for await (const page of readJournal(parts.store, stamp)) {
    if (page.addresses === null) continue;
    waiting.push(page);
    rows += unpack(page.addresses).length;
    if (rows >= (bulk ? parts.store.facts.bulkBatch : BATCH)) await flush();
  }
  if (waiting.length > 0) await flush();

  const total = noUndoing();
  for await (const { undone } of readJournal(parts.store, stamp)) {
    for (const name of ["removed", "restored", "kept", "changed_since"] as const) total[name] += undone?.[name] ?? 0;
    for (const other of undone?.others ?? []) total.others.add(other);
  }
  return total;
}

function refusal(code: string, message: string): SababuError {
  return new SababuError(code, message, { kind: "conflict" });
}

/** Marks the import as being undone by this process, unless it cannot be. */
async function claim(parts: StoreParts, found: ImportRecord, by: string): Promise<ImportRecord> {
  const now = parts.clock.now();
  const { status, error, new: added, changed, unchanged } = await asItStands(parts, found);
  const claimed = await importRecordsIn(parts.store).update(found.id, (stored) => {
    const latest = importRecord(stored ?? found);
    const { id, undo } = latest;
    if (latest.stamp === null) {
      throw refusal(
        "import_has_no_history",
        `Import ${id} was made by a release that kept no history, so it cannot be undone. Its deliveries can be removed one by one.`,
      );
    }
    if (latest.undone_at !== null)
      throw refusal("import_undone", `Import ${id} was undone already, at ${latest.undone_at}.`);
    if ((latest.status === "running" || undo?.status === "running") && !isAbandoned(latest, now)) {
      throw refusal(
        "import_running",
        `Import ${id} is still being ${undo ? "undone" : "imported"}. Wait for it to end.`,
      );
    }
    const { others: _others, ...nothing } = noUndoing();
    return {
      ...latest,
      ...(latest.status === "running" && { status, error, new: added, changed, unchanged }),
      undo: { by, ...nothing, kept_by: [], log_hash: null, ...undo, status: "running" },
      holder: newHolder(),
      updated_at: now.toISOString(),
    };
  });
  return claimed ?? found;
}

/** The other imports that have not been undone, by stamp. */
async function standingImports({ store }: StoreParts, { id, kind }: ImportRecord): Promise<ImportRecord[]> {
  return (await importRecordsIn(store).list({ where: { kind } })).filter(
    (each) => each.id !== id && each.undo === null,
  );
}

/** Takes back what an import stated, and marks the diagnoses that rest on it. Run again, it finishes one cut short. */
export async function undoImport(parts: StoreParts & Auditor, id: string, options: UndoOptions): Promise<Import> {
  const imports = importRecordsIn(parts.store);
  const record = await claim(parts, await findImport(parts.store, id, options.factory_id), options.by);
  const note = async (undo: Partial<Import["undo"]>, more?: Partial<ImportRecord>): Promise<ImportRecord | null> =>
    imports.update(id, (latest) => (latest?.undo ? { ...latest, ...more, undo: { ...latest.undo, ...undo } } : null));
  try {
    // The entry goes first, so that no rows are ever taken back unaudited.
    if (!record.undo?.log_hash) {
      const { kind, factory_id } = record;
      const entry = { user: options.by, factory_id, import_id: id, records: kind, file_hash: record.digest };
      await note({ log_hash: (await parts.audit("import_undo", entry)).log_hash });
    }
    const standing = await standingImports(parts, record);
    const stamp = record.stamp ?? BEFORE_HISTORY;
    // Imports of the very same file share their statements, which stand until the last of them is undone.
    const { others, ...counts } = standing.some((each) => each.stamp === stamp)
      ? { ...noUndoing(), kept: record.new + record.changed + record.unchanged, others: new Set([stamp]) }
      : await takeBack(parts, record, record.kind ?? "deliveries", stamp, options);
    if (!others.has(stamp)) await openRefusedRows(parts).undo(stamp);
    const keptBy = standing.filter((each) => others.has(each.stamp ?? -1) && isVisibleTo(each, options.factory_id));
    const kept_by = keptBy.map((each) => each.id);
    const undone = await note({ ...counts, kept_by, status: "done" }, { undone_at: parts.clock.now().toISOString() });
    return await asItStands(parts, undone ?? record);
  } catch (error) {
    await note({ status: "interrupted" }).catch(() => {});
    throw error;
  }
}

/** Finishes every undo that was cut short, so that no import stays half taken back. Gives how many. */
export async function resumeUndos(parts: StoreParts & Auditor, options: WorkOptions): Promise<number> {
  const now = parts.clock.now();
  const cutShort = (await importRecordsIn(parts.store).list()).filter(
    (record) =>
      record.undo?.status === "interrupted" || (record.undo?.status === "running" && isAbandoned(record, now)),
  );
  for (const { id, undo } of cutShort)
    await undoImport(parts, id, { ...options, factory_id: undefined, by: undo?.by ?? "" });
  return cutShort.length;
}
