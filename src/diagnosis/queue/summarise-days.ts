import type { WorkOptions } from "../../config/work.js";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import { groupBy } from "../../domain/group-by.js";
import { standardDeductionOf } from "../../domain/standard-deduction.js";
import { turnTaker } from "../../domain/turn-taker.js";
import type { FactoryDay, StaleDay } from "../../ports/ledger.js";
import type { Store } from "../../ports/store.js";
import { checksumOf } from "../archive/checksum.js";
import type { Reasoning } from "../reasoning.js";
import { readFailures } from "./failing-work.js";

/** Summarises anew each region and collection point, on every wanted day whose deliveries have changed. Gives their factories. */
export async function summariseDays(
  store: Store,
  reasoning: Pick<Reasoning, "summariseDay">,
  { progress, signal, wary = true }: WorkOptions & { wary?: boolean },
  wanted: (day: FactoryDay) => boolean = () => true,
): Promise<Set<string>> {
  const factories = new Set<string>();
  const takeTurn = turnTaker(signal);
  const days = await store.ledger.staleDays();
  if (days.length === 0) return factories;

  async function summarise(stale: StaleDay): Promise<void> {
    const { factory_id, day } = stale;
    const deliveries = await store.season.deliveriesOn(factory_id, day);
    const standard_deduction = standardDeductionOf(deliveries);
    const summaries: { place: Place; summary: DaySummary }[] = [];
    for (const kind of ["region", "collection_point"] as const) {
      const places = groupBy(deliveries, (each) =>
        kind === "region" ? (each.region_id ?? "") : each.collection_point_id,
      );
      for (const [id, own] of places) {
        if (id === null) continue;
        await takeTurn();
        const summary = reasoning.summariseDay(day, own, kind);
        if (standard_deduction) summary.standard_deduction = standard_deduction;
        if (kind === "region") summary.checksum = checksumOf(own);
        summaries.push({ place: { factory_id, kind, id }, summary });
      }
    }
    await store.ledger.saveSummaries(stale, summaries);
  }

  const failures = await readFailures(store);
  // Each day is saved in turn, so one that killed the last process is the first that is left.
  let isFirst = wary;
  for (const [index, stale] of days.entries()) {
    if (!wanted(stale)) continue;
    const work = { factory_id: stale.factory_id, farmer_id: null, day: stale.day, publish: false };
    const outcome = await failures.attempt(work, () => summarise(stale), { wary: isFirst, signal });
    if (outcome !== null) isFirst = false;
    factories.add(stale.factory_id);
    progress?.step("Summarising days", index + 1, days.length);
  }
  return factories;
}
