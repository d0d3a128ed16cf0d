import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { claimUntilIdle } from "./claim-until-idle.js";
import { suspect, workOf } from "./failing-work.js";
import { holderIsGone } from "./lease-holder.js";
import { PASS_LABEL, type Pass, type PassCounts, type PassOptions, type PassParts, planPass } from "./pass.js";
import { reopenFailed, reopenForNewRules, rewindLedger } from "./reopen.js";
import { reopenForLateData } from "./reopen-for-late-data.js";
import { summariseDays } from "./summarise-days.js";

export type { PassCounts, PassOptions, PassParts };

const WAIT_FOR_OTHERS_MS = 100;

async function takeUpLateData(parts: PassParts, options: PassOptions): Promise<void> {
  await rewindLedger(parts);
  await reopenFailed(parts);
  await reopenForNewRules(parts, options.publish);
  await summariseDays(parts.store, parts.reasoning, options);
  await reopenForLateData(parts, options);
  await parts.checkpoints.expire(parts.config.engine.checkpoint_ttl_hours);
}

async function takeOverFromDead({ store, clock }: PassParts, holders: string[]): Promise<void> {
  const gone = holders.filter(holderIsGone);
  const now = clock.now().getTime();
  const leases = await store.ledger.leases();
  const abandoned = leases.filter(({ holder, lease_until }) => lease_until <= now || gone.includes(holder));
  await suspect(store, abandoned.map(workOf));
  for (const holder of gone) await store.ledger.release(holder);
}

/** Another pass may die, or leave a window open, so one that leads is over only after a round with no other at work. */
async function workThrough(pass: Pass): Promise<void> {
  const { ledger } = pass.parts.store;
  for (;;) {
    const others = await ledger.holders(pass.startedAt);
    if (others.length > 0) await takeOverFromDead(pass.parts, others);
    await claimUntilIdle(pass);
    if (!pass.plan.leads) return;
    const stillAtWork = await ledger.holders(pass.startedAt);
    if (stillAtWork.length > 0) await pause(WAIT_FOR_OTHERS_MS);
    else if (others.length === 0) return;
  }
}

/** One pass over the ledger. Any number may run at once, in any processes: each farmer is under one lease. */
export async function diagnoseDue(parts: PassParts, options: PassOptions): Promise<PassCounts> {
  const { progress, signal } = options;
  const plan = planPass(parts, options);
  if (plan.leads) await takeUpLateData(parts, options);

  const startedAt = parts.clock.now().getTime();
  const total = plan.scope === "all" && progress ? await parts.store.ledger.count("all") : null;
  const farmers = { done: 0, total };
  const counts = { diagnosed: 0, revised: 0, withdrawn: 0 };
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const passOn = (): void => stop.abort(signal?.reason);

  signal?.throwIfAborted();
  signal?.addEventListener("abort", passOn);
  try {
    await workThrough({ parts, options, plan, startedAt, counts, farmers, stop });
  } finally {
    signal?.removeEventListener("abort", passOn);
  }
  progress?.step(PASS_LABEL, farmers.done, farmers.done);
  return counts;
}
