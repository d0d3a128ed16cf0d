import { describe, onTestFinished } from "vitest";
import type { Clock } from "../../ports/clock.js";
import type { Store } from "../../ports/store.js";
import { analysisCases } from "./analysis-cases.js";
import { factCases } from "./fact-cases.js";
import { ledgerCases } from "./ledger-cases.js";
import { recordCases } from "./record-cases.js";
import { type TestClock, testClock } from "./test-clock.js";

/** Makes an empty store, and gives a way to connect to it any number of times, as replicas do. */
export type NewStore = (clock: Clock) => Promise<() => Promise<Store>>;

/** `other` is a second connection to the same data. */
export type Fresh = () => Promise<{ store: Store; other: Store; clock: TestClock }>;

/** What every store must do. No case is skipped for any of them. */
export function storeConformance(newStore: NewStore): void {
  const fresh: Fresh = async () => {
    const clock = testClock();
    const connect = await newStore(clock);
    const [store, other] = [await connect(), await connect()];
    onTestFinished(async () => {
      await store.close();
      await other.close();
    });
    return { store, other, clock };
  };
  describe("facts", () => factCases(fresh));
  describe("ledger", () => ledgerCases(fresh));
  describe("analyses", () => analysisCases(fresh));
  describe("records, blobs, audit and checkpoints", () => recordCases(fresh));
}
