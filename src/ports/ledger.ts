import type { Analysis, NewAnalysis } from "../domain/analysis.js";
import type { Day } from "../domain/day.js";
import type { DaySummary, Place } from "../domain/day-summary.js";
import type { FarmerKey } from "../domain/farmer.js";
import type { JsonObject } from "../domain/json.js";
import type { OutboxEntry } from "../domain/outbox-entry.js";

/** A farmer to look at. Marks add up: the earliest `from` and times, any flag, the latest `place`. */
export type FarmerMark = FarmerKey & {
  /** Diagnoses from this day on may have changed. */
  from: Day;
  /** Times are milliseconds since 1970. */
  due_at: number;
  marked_at: number;
  urgent: boolean;
  /** What comes of it is announced, whichever process does the work. */
  publish: boolean;
  /** Sorts neighbours together. */
  place: string;
};

export type FactoryDay = { factory_id: string; day: Day };

/** A factory whose diagnoses may have changed from a day on; "" is every factory. The earliest day is kept. */
export type Review = { factory_id: string; from: Day };

/** Each list names a farmer, day or factory at most once. */
export type Marks = { farmers?: FarmerMark[]; days?: FactoryDay[]; reviews?: Review[] };

/** `version` grows with each mark. */
export type StaleDay = FactoryDay & { version: number };

/** `token` is new with each mark. */
export type TakenReview = Review & { token: string };

/** Urgent farmers, or those due by `now`, longest due first; or all, in order of `place`. */
export type DueScope = "critical" | "expired" | "all";

export type ClaimRequest = {
  /** Never used for two claims: it is the fence. */
  holder: string;
  scope: DueScope;
  factory_id?: string;
  limit: number;
  now: number;
  lease_until: number;
  /** Farmers first marked after this are left for the next pass, so that a pass ends under steady load. */
  marked_by: number;
};

export type Claim = FarmerKey & { from: Day; publish: boolean };

export type Lease = Claim & { holder: string; lease_until: number };

/** What the explorer remembers of a diagnosis. The store keeps `basis` without reading it. */
export type LedgerEntry = { id: string; current: boolean; basis: JsonObject };

/** The parts of a record that say where it is filed, and are no part of its verdict. */
export type Filing = Pick<
  Analysis,
  "region_id" | "collection_point_id" | "window" | "weight_kg" | "source_documents" | "related_analyses"
>;

/** The parts of a record whose sentences are rewritten when late data leaves the verdict standing. */
export type Wording = Pick<Analysis, "diagnosis" | "secondary_diagnoses" | "evidence_summary">;

export type FarmerResult = FarmerKey & {
  added: { analysis: NewAnalysis; basis: JsonObject }[];
  amended: { id: string; basis: JsonObject; filing: Filing & Partial<Wording> }[];
  /** With no successor, a record is withdrawn, and reads back with `withdrawn_at`. */
  retired: { id: string; superseded_by: string | null }[];
  /** Inserted into `records(OUTBOX)`. */
  outbox: OutboxEntry[];
  /** The first window that is still open. It replaces the mark, which is then not urgent. */
  waiting: { from: Day; due_at: number } | null;
};

/** The explorer's account of what is diagnosed and what is still to do. Every call is atomic. */
export type Ledger = {
  mark(marks: Marks): Promise<void>;
  /** Days marked since they were last summarised, in order of factory and day. */
  staleDays(): Promise<StaleDay[]>;
  /** Replaces all of that day's summaries and marks a review from it, unless this version or a later one is saved. */
  saveSummaries(day: StaleDay, summaries: { place: Place; summary: DaySummary }[]): Promise<void>;
  /** If there are any, every farmer under a claim counts as marked again: their worker may have read older data. */
  takeReviews(): Promise<TakenReview[]>;
  /** Removes it, unless it has been marked again. */
  finishReview(review: TakenReview): Promise<void>;
  /** Leases farmers who are under no lease, or one that has run out. */
  claim(request: ClaimRequest): Promise<Claim[]>;
  /** False if the holder has no farmer left, as when another has taken them over. */
  renew(holder: string, lease_until: number): Promise<boolean>;
  /** Gives up a holder's farmers, leaving their marks. */
  release(holder: string): Promise<void>;
  /** Of farmers first marked by this time, whether or not the lease has run out. */
  holders(marked_by: number): Promise<string[]>;
  /** Every farmer who is held, whether or not the lease has run out. */
  leases(): Promise<Lease[]>;
  /** Makes due `now` each farmer who was marked, or leased until, after `latest`, as only a wrong clock does. */
  rewind(now: number, latest: number): Promise<void>;
  /** Every diagnosis that `commit` has stored for the farmer, current or not; or those that end on or after a day. */
  entries(farmer: FarmerKey, since?: Day): Promise<LedgerEntry[]>;
  /** Of every diagnosis of the farmer's deliveries, current or not. */
  ids(farmer: FarmerKey): Promise<string[]>;
  /**
   * Stores each result whose farmer is still this holder's, and says which those were. Their leases end. A mark
   * is removed or replaced by `waiting`, unless it was marked again since the claim: then it stays, and if
   * nothing is waiting it counts as first marked at that time.
   */
  commit(holder: string, results: FarmerResult[]): Promise<boolean[]>;
  /** Of farmers with a mark, claimed or not. */
  count(which: "all" | "urgent"): Promise<number>;
};
