import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { dayOf } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import type { Claim, FarmerResult } from "../../ports/ledger.js";
import type { SeasonReader } from "../../ports/season-store.js";
import { openSaga, type SagaParts } from "../saga/saga.js";
import { diagnoseFarmer } from "./diagnose-farmer.js";
import { holderIsGone, newHolder } from "./lease-holder.js";
import { reopenForLateData, reopenForNewRules } from "./reopen.js";
import { summariseDays } from "./summarise-days.js";
import { turnTaker } from "./turn-taker.js";
import type { ExplorerParts, WorkOptions } from "./work.js";

export type PassOptions = WorkOptions & {
  /** Which windows to close, besides those with a critical delivery. Late data is taken up unless it is `none`. */
  close: "none" | "expired" | "all";
  factory_id?: string;
};

/** `revised` records supersede another; `diagnosed` ones are the first for their deliveries. */
export type PassCounts = { diagnosed: number; revised: number; withdrawn: number };

export type PassParts = ExplorerParts &
  SagaParts & {
    /** Whether a diagnosis may wait on a model or another system. */
    waitsOnOthers: boolean;
  };

const FARMERS_CLAIMED = 250;
const CHANGES_PER_COMMIT = { usual: 50, bulk: 500 };
const WAIT_FOR_OTHERS_MS = 100;
const LABEL = "Diagnosing farmers";

type Held = { claim?: Claim; deliveries: Delivery[] };

/** Spares the context reader from reading again the deliveries that the explorer has just read. */
function holding(season: SeasonReader, held: Held): SeasonReader {
  return {
    ...season,
    async deliveriesOf(farmer, range) {
      if (farmer.farmer_id !== held.claim?.farmer_id || farmer.factory_id !== held.claim.factory_id) {
        return season.deliveriesOf(farmer, range);
      }
      if (!range) return held.deliveries;
      return held.deliveries.filter(({ delivered_at: time }) => dayOf(time) >= range.from && dayOf(time) <= range.to);
    },
  };
}

/** One pass over the ledger. Any number may run at once, in any processes: each farmer is under one lease. */
export async function diagnoseDue(parts: PassParts, options: PassOptions): Promise<PassCounts> {
  const { config, store, clock } = parts;
  const { ledger } = store;
  const { close, factory_id, publish = false, progress } = options;
  const now = (): number => clock.now().getTime();
  const leaseMs = Math.ceil(config.engine.lease_seconds * 1000);
  const counts: PassCounts = { diagnosed: 0, revised: 0, withdrawn: 0 };

  if (close !== "none") {
    await reopenForNewRules(parts, publish);
    await summariseDays(store, parts.reasoning, options);
    await reopenForLateData(parts, publish);
    await parts.checkpoints.expire(config.engine.checkpoint_ttl_hours);
  }
  const marked_by = now();
  const total = close === "all" && progress ? await ledger.count("all") : null;
  let done = 0;

  // One lane's failure stops the others.
  const stop = new AbortController();
  const { signal } = stop;
  setMaxListeners(0, signal);
  const passOn = (): void => stop.abort(options.signal?.reason);
  const takeTurn = turnTaker(signal);

  async function commit(holder: string, results: FarmerResult[]): Promise<void> {
    const stored = await ledger.commit(holder, results);
    for (const { added, retired } of results.filter((_result, index) => stored[index])) {
      for (const { analysis } of added) counts[analysis.supersedes === null ? "diagnosed" : "revised"]++;
      counts.withdrawn += retired.filter((each) => each.superseded_by === null).length;
    }
  }

  async function workOn(holder: string, claims: Claim[]): Promise<void> {
    // One critical bag is no reason to summarise every other factory's day.
    const factories = new Set(claims.map((claim) => claim.factory_id));
    if (close === "none") await summariseDays(store, parts.reasoning, { signal }, factories);
    const held: Held = { deliveries: [] };
    const saga = await openSaga(parts, holding(store.season, held), signal);
    const closeBy = close === "all" ? Number.POSITIVE_INFINITY : now();
    const work = { ...parts, saga, closeBy, publish, takeTurn, signal };
    const results: FarmerResult[] = [];
    let changes = 0;
    for (const claim of claims) {
      await takeTurn();
      Object.assign(held, { claim, deliveries: await store.season.deliveriesOf(claim) });
      const result = await diagnoseFarmer(work, claim, held.deliveries);
      results.push(result);
      changes += result.added.length + result.amended.length + result.retired.length;
      progress?.step(LABEL, ++done, total === null ? null : Math.max(total, done));
      if (changes < CHANGES_PER_COMMIT[options.bulk ? "bulk" : "usual"]) continue;
      await commit(holder, results.splice(0));
      changes = 0;
    }
    if (results.length > 0) await commit(holder, results);
    // Other passes may have done some too.
    if (total !== null && options.bulk && claims.length > 1) done = Math.max(done, total - (await ledger.count("all")));
  }

  async function lane(): Promise<void> {
    const scope = close === "none" ? "critical" : close;
    const limit = parts.waitsOnOthers ? 1 : FARMERS_CLAIMED;
    while (!signal.aborted) {
      const holder = newHolder();
      const lease_until = now() + leaseMs;
      const claims = await ledger.claim({ holder, scope, factory_id, limit, now: now(), lease_until, marked_by });
      if (claims.length === 0) return;
      // If renewing or releasing fails, the lease runs out and the fence keeps the store right.
      const renewal = setInterval(() => ledger.renew(holder, now() + leaseMs).catch(() => {}), leaseMs / 3);
      try {
        await workOn(holder, claims);
      } catch (error) {
        stop.abort(error);
        await ledger.release(holder).catch(() => {});
      } finally {
        clearInterval(renewal);
      }
    }
  }

  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", passOn);
  try {
    for (;;) {
      const others = await ledger.holders(marked_by);
      for (const holder of others.filter(holderIsGone)) await ledger.release(holder);
      const lanes = parts.waitsOnOthers ? config.engine.concurrency : 1;
      await Promise.all(Array.from({ length: lanes }, () => lane().catch((error: unknown) => stop.abort(error))));
      signal.throwIfAborted();
      if (close !== "all") break;
      // Another pass may leave a window open, so this one is over only after a round with no other at work.
      if ((await ledger.holders(marked_by)).length > 0) await pause(WAIT_FOR_OTHERS_MS);
      else if (others.length === 0) break;
    }
  } finally {
    options.signal?.removeEventListener("abort", passOn);
  }
  progress?.step(LABEL, done, done);
  return counts;
}
