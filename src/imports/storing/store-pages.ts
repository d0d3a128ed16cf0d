import type { StoreParts, WorkOptions } from "../../config/work.js";
import { markCollector } from "../../diagnosis/queue/mark-collector.js";
import type { Delivery, LeafCount } from "../../domain/delivery.js";
import { type FactKind, type Facts, factAddress } from "../../domain/fact.js";
import type { FactChange, FactEntry, FactLookup, FactStore } from "../../ports/fact-store.js";
import { journalPages } from "../history/journal.js";
import { EFFECTS, type Effect, type EffectParts } from "./fact-effects.js";
import { placeCounts } from "./place-counts.js";
import { lookupFor, type PlacingRules, placeDeliveries } from "./place-deliveries.js";
import {
  addImports,
  countOutcomes,
  type ImportCounts,
  noImports,
  type Plan,
  planBatch,
  type Stating,
} from "./plan-batch.js";
import { groupCounts, poolSamples } from "./pool-counts.js";

export const BATCH = 400;

/** `stated` are the fields that the records speak of. Without it, all. */
export type RecordPage<T> = { records: T[]; stated?: string[] };

export type Storing<T> = WorkOptions &
  Pick<Stating<T>, "stamp"> & {
    placing?: PlacingRules;
    /** Given a sheet's leaf counts, pooled, says which sheet they are a version of. Without it they replace. */
    sheetOf?(counts: LeafCount[]): Promise<number>;
    /** Works out what would happen, and stores nothing. */
    dry?: boolean;
    label?: string;
    /** Hears of each batch once it is stored. `given` are its rows before their ids were settled. */
    onBatch?(plan: Plan<T>, given: T[]): void | Promise<void>;
  };

const BY_OWN_ID: PlacingRules = { receipts: false, claimedBy: null };

/** A plan as one write: its entries, the work that they cause, and their pages of the journal. */
export function changeFor<Kind extends FactKind>(
  { clock }: Pick<StoreParts, "clock">,
  kind: Kind,
  plan: Plan<Facts[Kind]>,
  { stamp, publish, effect }: { stamp: number; publish?: boolean; effect: Effect<Facts[Kind]> },
): FactChange<Facts[Kind]> & { plan: Plan<Facts[Kind]> } {
  const now = clock.now();
  const marks = markCollector(now.getTime(), publish);
  for (const { outcome, before, after } of plan.outcomes) if (outcome !== "unchanged") effect(marks, after, before);
  const changed = plan.outcomes.filter(({ outcome }) => outcome === "changed");
  const replaced = changed.map(({ row }) => factAddress(kind, row));
  const journal = journalPages(stamp, now, { stamped: plan.entries, replaced, counts: countOutcomes(plan.outcomes) });
  return { records: [], entries: plan.entries, journal, marks: marks.marks(), plan };
}

async function importBatch<Kind extends FactKind>(
  parts: EffectParts,
  kind: Kind,
  rows: Facts[Kind][],
  { placing = BY_OWN_ID, dry, publish, ...stating }: Storing<Facts[Kind]> & Stating<Facts[Kind]>,
): Promise<Plan<Facts[Kind]>> {
  const lookup: FactLookup =
    kind === "deliveries"
      ? lookupFor(rows as Delivery[], placing)
      : { addresses: rows.map((row) => factAddress(kind, row)) };

  function plan(found: FactEntry<Facts[Kind]>[]): Plan<Facts[Kind]> {
    const placed =
      kind === "deliveries" ? placeDeliveries(rows as Delivery[], found as FactEntry<Delivery>[], placing) : rows;
    return planBatch(kind, placed as Facts[Kind][], found, stating);
  }

  const { facts } = parts.store;
  if (dry) return plan(await facts.entries(kind, lookup));
  const writing = { stamp: stating.stamp, publish, effect: await EFFECTS[kind](parts, rows) };
  return (await facts.revise(kind, lookup, (found) => changeFor(parts, kind, plan(found), writing))).plan;
}

type Pages<T> = AsyncIterable<RecordPage<T>> | Iterable<RecordPage<T>>;

/** Counts of one thing, such as two lorries from a point on a day, are samples and not corrections. */
async function pooledCounts(
  facts: FactStore,
  pages: Pages<LeafCount>,
  sheetOf: Storing<LeafCount>["sheetOf"],
): Promise<{ pages: Pages<LeafCount> } & Pick<Stating<LeafCount>, "samplesOf">> {
  const all: RecordPage<LeafCount>[] = [];
  for await (const page of pages) all.push(page);
  const groups = groupCounts(
    await placeCounts(
      facts,
      all.flatMap((page) => page.records),
    ),
  );
  const samples = new Map(groups.map((group) => [poolSamples(group), group]));
  const records = [...samples.keys()];
  const pooled = [{ records, stated: all[0]?.stated }];
  if (!sheetOf) return { pages: pooled };
  const sheet = await sheetOf(records.filter((count) => count.delivery_id === null));
  return {
    pages: pooled,
    samplesOf: (count) => (count.delivery_id === null ? { sheet, samples: samples.get(count) ?? [] } : undefined),
  };
}

/** Stores records and the work that they cause, a batch at a time. Stopped anywhere, it can simply be run again. */
export async function importPages<Kind extends FactKind>(
  parts: EffectParts,
  kind: Kind,
  given: Pages<Facts[Kind]>,
  storing: Storing<Facts[Kind]>,
): Promise<ImportCounts> {
  const { bulk, progress, signal, label = `Storing ${kind}` } = storing;
  const source =
    kind === "counts"
      ? await pooledCounts(parts.store.facts, given as Pages<LeafCount>, storing.sheetOf)
      : { pages: given };
  const { pages, samplesOf } = source as { pages: Pages<Facts[Kind]> } & Pick<Stating<Facts[Kind]>, "samplesOf">;

  const total = noImports();
  const done = (): number => total.new + total.changed + total.unchanged;
  let batch: Facts[Kind][] = [];
  let stated: (Set<string> | undefined)[] = [];
  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    signal?.throwIfAborted();
    const plan = await importBatch(parts, kind, batch, { ...storing, samplesOf, stated });
    addImports(total, countOutcomes(plan.outcomes));
    await storing.onBatch?.(plan, batch);
    [batch, stated] = [[], []];
    progress?.step(label, done(), null);
  }

  for await (const page of pages) {
    const fields = page.stated && new Set(page.stated);
    for (const record of page.records) {
      stated.push(fields);
      if (batch.push(record) >= (bulk ? parts.store.facts.bulkBatch : BATCH)) await flush();
    }
  }
  await flush();
  progress?.step(label, done(), done());
  return total;
}
