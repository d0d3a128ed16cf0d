import type { Day, DayRange } from "../domain/day.js";
import type { DaySummary, Place } from "../domain/day-summary.js";
import type { Delivery } from "../domain/delivery.js";
import type { FactAddress, FactKind, Facts } from "../domain/fact.js";
import type { FarmerKey } from "../domain/farmer.js";
import type { Marks } from "./ledger.js";

/**
 * What is filed at an address. `history` says which imports stated it, and what they replaced. To a store it is text,
 * with a comma wherever it holds more than one import's number. A removed delivery has a history and no record.
 */
export type FactEntry<T> = FactAddress & { record: T | null; history: string | null };

/** `families` asks for every delivery whose id is that text and a turn: see `familyOf`. */
export type FactLookup = { addresses: FactAddress[]; families?: FactAddress[] };

export const IMPORT_JOURNAL = "import_journal";

/** Changes to facts, the work that they cause, and the account of them. All are stored, or none. */
export type FactChange<T> = {
  /** Inserted or replaced, leaving any history as it is. */
  records: T[];
  /** Inserted or replaced whole. One with neither record nor history is deleted. */
  entries?: FactEntry<T>[];
  /** Put into `records(IMPORT_JOURNAL)`. */
  journal?: { id: string }[];
  marks: Marks;
};

/** Bounds are on the key, and included. Without a scope, every scope in turn. `after` was the last seen. */
export type FactScan = { scope?: string; from?: string; to?: string; after?: FactAddress };

/** What a factory has stated, exactly as stated. Each record is filed under its `factAddress`. */
export type FactStore = {
  /** How many records are best written at once, when nobody waits on the store meanwhile. */
  readonly bulkBatch: number;
  /**
   * Atomic, and durable once it resolves. `decide` gets what is stored at each record's address, and may run more
   * than once. Gives what it returned last.
   */
  update<Kind extends FactKind, Change extends FactChange<Facts[Kind]>>(
    kind: Kind,
    records: Facts[Kind][],
    decide: (stored: (Facts[Kind] | null)[]) => Change,
  ): Promise<Change>;
  /** As `update`, but `decide` gets whatever entries the lookup finds, in any order. */
  revise<Kind extends FactKind, Change extends FactChange<Facts[Kind]>>(
    kind: Kind,
    lookup: FactLookup,
    decide: (found: FactEntry<Facts[Kind]>[]) => Change,
  ): Promise<Change>;
  entries<Kind extends FactKind>(kind: Kind, lookup: FactLookup): Promise<FactEntry<Facts[Kind]>[]>;
  /** Pages of the addresses whose history has a comma. It reads the whole store. */
  restated(kind: FactKind): AsyncIterable<FactAddress[]>;
  /** As `update`, but `decide` gets the delivery stored under this id and all the farmer's deliveries in the range. */
  updateAmong<Change extends FactChange<Delivery>>(
    delivery: Delivery,
    range: DayRange,
    decide: (stored: Delivery | null, nearby: Delivery[], historyOf: (delivery_id: string) => string | null) => Change,
  ): Promise<Change>;
  /** One result for each key, in the same order. */
  find<Kind extends FactKind>(kind: Kind, scope: string, keys: string[]): Promise<(Facts[Kind] | null)[]>;
  any(kind: Exclude<FactKind, "deliveries">, scope: string): Promise<boolean>;
  /** Grows with each change to a record of this kind. */
  version(kind: Exclude<FactKind, "deliveries">): Promise<number>;
  /** Pages, in order of scope and key. */
  scan<Kind extends Exclude<FactKind, "deliveries">>(kind: Kind, scan: FactScan): AsyncIterable<Facts[Kind][]>;
  /** In any order. */
  deliveriesOf(farmer: FarmerKey, range: DayRange): Promise<Delivery[]>;
  /** Pages, in any order. */
  deliveriesOn(factory_id: string, day: Day): AsyncIterable<Delivery[]>;
  /** Pages holding each farmer's last delivery in the range. */
  lastDeliveries(range: DayRange, factory_id?: string): AsyncIterable<Delivery[]>;
  /** Of every farmer with a delivery, in any order. */
  farmerIds(factory_id: string): Promise<string[]>;
  /** Every factory with a delivery. */
  factories(): Promise<string[]>;
  /** In order of day. The ledger writes them. */
  summaries(place: Place, range: DayRange): Promise<DaySummary[]>;
  /** In order of factory, kind and id. */
  places(factory_id?: string): Promise<(Place & DayRange)[]>;
};
