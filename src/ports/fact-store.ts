import type { Day, DayRange } from "../domain/day.js";
import type { DaySummary, Place } from "../domain/day-summary.js";
import type { Delivery } from "../domain/delivery.js";
import type { FactAddress, FactKind, Facts } from "../domain/fact.js";
import type { FarmerKey } from "../domain/farmer.js";
import type { Marks } from "./ledger.js";

/** Records to insert or replace, and the work that they cause. Both are stored, or neither. */
export type FactChange<T> = { records: T[]; marks: Marks };

/** Bounds are on the key, and included. Without a scope, every scope in turn. `after` was the last seen. */
export type FactScan = { scope?: string; from?: string; to?: string; after?: FactAddress };

/** What a factory has stated, exactly as stated. Each record is filed under its `factAddress`. */
export type FactStore = {
  /**
   * Atomic, and durable once it resolves. `decide` gets what is stored at each record's address, and may run more
   * than once. Gives what it returned last.
   */
  update<Kind extends FactKind, Change extends FactChange<Facts[Kind]>>(
    kind: Kind,
    records: Facts[Kind][],
    decide: (stored: (Facts[Kind] | null)[]) => Change,
  ): Promise<Change>;
  /** As `update`, but `decide` gets the delivery stored under this id and all the farmer's deliveries in the range. */
  updateAmong<Change extends FactChange<Delivery>>(
    delivery: Delivery,
    range: DayRange,
    decide: (stored: Delivery | null, nearby: Delivery[]) => Change,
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
  /** In order of day. The ledger writes them. */
  summaries(place: Place, range: DayRange): Promise<DaySummary[]>;
  /** In order of factory, kind and id. */
  places(factory_id?: string): Promise<(Place & DayRange)[]>;
};
