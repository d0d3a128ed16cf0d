import type { StoreParts, WorkOptions } from "../../config/work.js";
import type { DueScope } from "../../ports/ledger.js";
import type { SagaParts } from "../saga/saga.js";

export type PassOptions = WorkOptions & {
  /** Which windows to close, besides those with a critical delivery. Late data is taken up unless it is `none`. */
  close: "none" | "expired" | "all";
  factory_id?: string;
  /** Only lends a hand: another process's pass takes up late data, and sees the work through. */
  joining?: boolean;
};

/** `revised` records supersede another; `diagnosed` ones are the first for their deliveries. */
export type PassCounts = { diagnosed: number; revised: number; withdrawn: number };

export type PassParts = StoreParts &
  SagaParts & {
    /** Whether a diagnosis may wait on a model or another system. */
    waitsOnOthers: boolean;
    /** Hears of each diagnosis as it is stored. */
    onStored?(): void;
  };

/** All the ways in which one pass differs from another. */
export type PassPlan = {
  scope: DueScope;
  /** Takes up late data first, and ends only when every other pass has. */
  leads: boolean;
  /** Also claims farmers who are marked while it runs. */
  takesNewcomers: boolean;
  claimsAtOnce: number;
  farmersPerClaim: number;
  changesPerCommit: number;
};

/** A pass under way. */
export type Pass = {
  parts: PassParts;
  options: PassOptions;
  plan: PassPlan;
  /** Farmers marked later are left for the next pass. */
  startedAt: number;
  counts: PassCounts;
  farmers: { done: number; total: number | null };
  /** One claim's failure stops the others. */
  stop: AbortController;
};

export const PASS_LABEL = "Diagnosing farmers";

// Twice these costs a bulk run about 30 MB, and is hardly quicker.
const FARMERS_PER_CLAIM = 250;
const CHANGES_PER_COMMIT = { usual: 50, bulk: 250 };

export function planPass({ config, waitsOnOthers }: PassParts, { close, joining, bulk }: PassOptions): PassPlan {
  return {
    scope: close === "none" ? "critical" : close,
    leads: close !== "none" && !joining,
    // A model may take a minute over one farmer, and the critical deliveries that come meanwhile must not wait for it.
    takesNewcomers: close === "none" && waitsOnOthers,
    claimsAtOnce: waitsOnOthers ? config.engine.concurrency : 1,
    farmersPerClaim: waitsOnOthers ? 1 : FARMERS_PER_CLAIM,
    changesPerCommit: CHANGES_PER_COMMIT[bulk ? "bulk" : "usual"],
  };
}
