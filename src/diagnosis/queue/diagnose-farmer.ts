import { isDeepStrictEqual } from "node:util";
import type { Catalogue } from "../../catalogue/condition.js";
import type { StoreParts } from "../../config/work.js";
import type { Delivery } from "../../domain/delivery.js";
import { broughtKg } from "../../domain/grading.js";
import { changeEntry, outboxEntry } from "../../domain/outbox-entry.js";
import type { Claim, FarmerResult, Filing } from "../../ports/ledger.js";
import type { Saga } from "../saga/saga.js";
import { analysisRecord } from "./analysis-record.js";
import { type Basis, digestOf, type StoredBasis, storedBasis, wholeBasis } from "./basis.js";
import { diagnosePart, type PartResult } from "./diagnose-part.js";
import type { RecentDeliveries } from "./farmer-in-hand.js";
import { reworded } from "./reword.js";
import { type Window, windowsOf } from "./windows.js";

const RELATED_EACH_WAY = 10;

export type FarmerWork = StoreParts & {
  catalogue: Catalogue;
  saga: Saga;
  /** Windows that close after this time stay open. */
  closeBy: number;
  publish: boolean;
  takeTurn(): Promise<void>;
  signal?: AbortSignal;
};

type Entry = { id: string; basis: Basis };
type Part = PartResult & { id: string; deliveries: Delivery[]; events: string[]; same: Entry | undefined };

function filingOf({ context, deliveries: stored }: Part, related_analyses: string[]): Filing {
  const deliveries = context?.deliveries ?? stored;
  const place = context ?? deliveries.at(-1);
  const weights = deliveries.flatMap((delivery) => broughtKg(delivery) ?? []);
  return {
    collection_point_id: place?.collection_point_id ?? null,
    region_id: place?.region_id ?? null,
    window: { from: stored[0]?.delivered_at ?? "", to: stored.at(-1)?.delivered_at ?? "" },
    weight_kg: weights.length > 0 ? Math.round(1000 * weights.reduce((sum, each) => sum + each)) / 1000 : null,
    source_documents: [...new Set(deliveries.flatMap((delivery) => delivery.source_documents))],
    related_analyses,
  };
}

/** Capped, so that a window of thousands of deliveries does not grow with their square. */
function neighboursOf(ids: string[], index: number): string[] {
  return [
    ...ids.slice(Math.max(0, index - RELATED_EACH_WAY), index),
    ...ids.slice(index + 1, index + 1 + RELATED_EACH_WAY),
  ];
}

export function unchanged({ factory_id, farmer_id }: Claim): FarmerResult {
  return { factory_id, farmer_id, added: [], amended: [], retired: [], outbox: [], waiting: null };
}

/** Brings one farmer's diagnoses into line with their deliveries, so that each poor one is in exactly one. */
export async function diagnoseFarmer(work: FarmerWork, claim: Claim, recent: RecentDeliveries): Promise<FarmerResult> {
  const { config, clock, saga, signal } = work;
  const { factory_id, farmer_id } = claim;
  const result = unchanged(claim);
  const entries = await work.store.ledger.entries(claim, recent.since);
  /** Every id that the farmer's records have had. It is read when a new one is first needed. */
  let taken: Set<string> | undefined;
  const current = entries
    .filter((entry) => entry.current)
    .map(({ id, basis }) => ({ id, basis: wholeBasis(basis as StoredBasis) }));
  const entryOf = new Map(current.flatMap((entry) => entry.basis.events.map((event) => [event, entry] as const)));
  /** An entry's own id if it stands. One that is missing is withdrawn. */
  const successors = new Map<string, string>();
  // Ids that share a prefix lie together in the store's index.
  const prefix = digestOf([factory_id, farmer_id]).slice(0, 8);

  async function freeId(events: string[]): Promise<string> {
    taken ??= new Set(await work.store.ledger.ids(claim));
    for (let revision = 0; ; revision++) {
      const id = prefix + digestOf([factory_id, farmer_id, events.toSorted(), revision]);
      if (!taken.has(id)) return id;
    }
  }

  function sameEntry(part: Delivery[]): Entry | undefined {
    const entry = entryOf.get(part[0]?.delivery_id ?? "");
    const whole = entry?.basis.events.length === part.length;
    return whole && part.every((delivery) => entryOf.get(delivery.delivery_id) === entry) ? entry : undefined;
  }

  async function file(part: Part, related: string[]): Promise<void> {
    const { id, events, outcome, same } = part;
    const { reported, computed, shown, degraded, said } = part.grounds;
    const filing = filingOf(part, related);
    const basis: Basis = { events, reported, computed, shown, degraded, filing: digestOf(filing) };
    if (said !== undefined) basis.said = said;
    const earlier = events.flatMap((event) => entryOf.get(event) ?? []);
    for (const entry of earlier) if (!successors.has(entry.id)) successors.set(entry.id, id);
    if (!outcome) {
      if (!part.context || isDeepStrictEqual(basis, same?.basis)) return;
      const stored = part.rewording && (await work.store.analyses.get(id));
      const wording = stored && part.rewording ? reworded(stored, part.rewording) : {};
      result.amended.push({ id, basis: storedBasis(basis), filing: { ...filing, ...wording } });
      return;
    }
    const supersedes = (earlier.find((entry) => successors.get(entry.id) === id) ?? earlier[0])?.id ?? null;
    const analysis = analysisRecord(
      { id, factory_id, farmer_id, events, supersedes, now: clock.now() },
      filing,
      outcome,
    );
    result.added.push({ analysis, basis: storedBasis(basis) });
    if (work.publish || claim.publish) result.outbox.push(outboxEntry(id, clock.now()));
  }

  async function diagnoseWindow(window: Window): Promise<void> {
    const parts: Part[] = [];
    for (const deliveries of window.parts) {
      await work.takeTurn();
      const events = deliveries.map((delivery) => delivery.delivery_id);
      const same = sameEntry(deliveries);
      const id = await freeId(events);
      const clearMove = config.engine.revise_on_confidence_change;
      const { outcome, grounds, context, rewording } = await diagnosePart(saga, {
        id,
        deliveries,
        earlier: same?.basis,
        clearMove,
        signal,
      });
      parts.push({
        outcome,
        grounds,
        context,
        rewording,
        id: same && !outcome ? same.id : id,
        deliveries,
        events,
        same,
      });
    }
    const ids = parts.map((part) => part.id);
    for (const [index, part] of parts.entries()) await file(part, neighboursOf(ids, index));
  }

  for (const window of windowsOf(recent.deliveries, config, work.catalogue)) {
    const standing = window.parts.flatMap((part) => sameEntry(part) ?? []);
    if (standing.length === window.parts.length && window.last_day < claim.from) {
      for (const { id } of standing) successors.set(id, id);
      continue;
    }
    // A window that has been diagnosed in part cannot wait: its deliveries would be left in no diagnosis.
    const begun = window.parts.some((part) => part.some((delivery) => entryOf.has(delivery.delivery_id)));
    if (begun || window.closes_at <= work.closeBy) await diagnoseWindow(window);
    else result.waiting ??= { from: window.first_day, due_at: window.closes_at };
  }
  for (const { id } of current) {
    if (successors.get(id) !== id) result.retired.push({ id, superseded_by: successors.get(id) ?? null });
    if (!successors.has(id) && (work.publish || claim.publish))
      result.outbox.push(changeEntry(id, "withdrawn", clock.now()));
  }
  return result;
}
