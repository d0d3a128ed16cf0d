import { compareText } from "../domain/compare-text.js";
import { type Day, type DayRange, dayOf } from "../domain/day.js";
import { type Delivery, type LeafCount, noFigures, type QualityFigures } from "../domain/delivery.js";
import { mayBeOneBag, qualifiedTicketsOf, receiptOf } from "../domain/delivery-family.js";
import { inOrder } from "../domain/delivery-order.js";
import { ALL_DAYS, countKey } from "../domain/fact.js";
import { totalKg } from "../domain/grading.js";
import { groupBy } from "../domain/group-by.js";
import { type StandardDeduction, standardDeductionOf, withStandardDeduction } from "../domain/standard-deduction.js";
import type { FactScan, FactStore } from "../ports/fact-store.js";
import type { ActiveFarmer, Season } from "../ports/season-store.js";

const FIGURES = Object.keys(noFigures()) as (keyof QualityFigures)[];
/** A count is looked for by ticket, farmer, collection point and route, and the nearest stands. */
const KEYS_EACH = 4;

function isGraded({ primary_percentage, quality_score, grade }: QualityFigures): boolean {
  return primary_percentage !== null || quality_score !== null || grade !== null;
}

/** A bag's own figures stand, and a lorry's count never speaks for a bag that was graded itself. */
function withCount(delivery: Delivery, count: LeafCount): Delivery {
  const shared = count.delivery_id === null && count.farmer_id === null;
  if (shared && isGraded(delivery)) return delivery;
  return {
    ...delivery,
    ...Object.fromEntries(FIGURES.map((name) => [name, delivery[name] ?? count[name]])),
    quality_issues: [...new Set([...delivery.quality_issues, ...count.quality_issues])],
    grader_id: count.grader_id ?? delivery.grader_id ?? null,
    counted_at: shared ? "collection_point" : delivery.counted_at,
  };
}

function isCountOf(count: LeafCount, { farmer_id, delivered_at }: Delivery): boolean {
  return mayBeOneBag(count, { farmer_id, date: delivered_at });
}

async function gather<T>(pages: AsyncIterable<T[]>): Promise<T[]> {
  const all: T[] = [];
  for await (const page of pages) all.push(...page);
  return all;
}

function datedKeys(scope: string, range: DayRange): FactScan {
  return { scope, from: range.from, to: `${range.to}~` };
}

/** Joins facts as they are read, so that it makes no difference which of them arrived first. */
export function joinedSeason(facts: FactStore): Season {
  async function fillFromRegister(factory_id: string, deliveries: Delivery[]): Promise<void> {
    const unplaced = deliveries.filter((each) => !each.region_id || !each.collection_point_id || !each.route_id);
    if (unplaced.length === 0 || !(await facts.any("farmers", factory_id))) return;
    const ids = [...new Set(unplaced.map((each) => each.farmer_id))];
    const register = new Map((await facts.find("farmers", factory_id, ids)).map((each) => [each?.farmer_id, each]));
    for (const delivery of unplaced) {
      const farmer = register.get(delivery.farmer_id);
      delivery.route_id ??= farmer?.route_id ?? null;
      delivery.region_id ??= farmer?.region_id ?? null;
      delivery.collection_point_id ??= farmer?.collection_point_id ?? null;
    }
  }

  async function placed(factory_id: string, deliveries: Delivery[]): Promise<Delivery[]> {
    await fillFromRegister(factory_id, deliveries);
    // With no collection point, those who share a lorry are the neighbours.
    for (const delivery of deliveries) delivery.collection_point_id ??= delivery.route_id ?? null;
    return deliveries;
  }

  /** It takes a whole day's deliveries to know the flat rate, so one farmer's are given it from the day's summary. */
  async function withSummarisedRates(factory_id: string, deliveries: Delivery[]): Promise<Delivery[]> {
    const deducted = deliveries.filter(({ deductions_kg }) => deductions_kg && totalKg(deductions_kg) > 0);
    const rates = new Map<Day, StandardDeduction>();
    for (const [id, own] of groupBy(deducted, (each) => each.region_id ?? "")) {
      const days = own.map((each) => dayOf(each.delivered_at)).sort();
      const range = { from: days[0] ?? "", to: days.at(-1) ?? "" };
      for (const { day, standard_deduction } of await facts.summaries({ factory_id, kind: "region", id }, range)) {
        if (standard_deduction) rates.set(day, standard_deduction);
      }
    }
    if (rates.size === 0) return deliveries;
    return deliveries.map((each) => withStandardDeduction(each, rates.get(dayOf(each.delivered_at))));
  }

  /** Where a receipt number came again, a count is this bag's only if its farmer or date says so. */
  async function countByReceipt(bag: Delivery): Promise<LeafCount | null> {
    const receipt = receiptOf(bag.delivery_id, bag.farmer_id);
    const qualified = qualifiedTicketsOf(receipt, { farmer_id: bag.farmer_id, date: bag.delivered_at });
    const tickets = [bag.delivery_id, ...qualified, receipt];
    const found = await facts.find("counts", bag.factory_id, tickets.map(countKey.ticket));
    const tells = (count: LeafCount): boolean =>
      count.delivery_id === bag.delivery_id || (count.farmer_id ?? count.date) !== null;
    return found.find((count) => count !== null && tells(count) && isCountOf(count, bag)) ?? null;
  }

  async function joined(factory_id: string, stated: Delivery[]): Promise<Delivery[]> {
    const deliveries = await placed(factory_id, stated);
    if (deliveries.length === 0 || !(await facts.any("counts", factory_id))) return deliveries;
    const keys = deliveries.flatMap(({ delivery_id, farmer_id, collection_point_id, route_id, delivered_at }) => [
      countKey.ticket(delivery_id),
      countKey.farmer(dayOf(delivered_at), farmer_id),
      countKey.point(dayOf(delivered_at), collection_point_id),
      // One sheet may call a collection point what the other calls a route.
      countKey.route(dayOf(delivered_at), route_id ?? collection_point_id),
    ]);
    const counts = await facts.find("counts", factory_id, keys);
    const counted: Delivery[] = [];
    for (const [index, delivery] of deliveries.entries()) {
      const [byId = null, ...wider] = counts.slice(KEYS_EACH * index, KEYS_EACH * (index + 1));
      const reused = delivery.delivery_id.includes("~") || (byId !== null && !isCountOf(byId, delivery));
      const count = (reused ? await countByReceipt(delivery) : byId) ?? wider.find((found) => found !== null);
      counted.push(count ? withCount(delivery, count) : delivery);
    }
    return counted;
  }

  return {
    async delivery(factory_id, delivery_id) {
      const [stated] = await facts.find("deliveries", factory_id, [delivery_id]);
      if (!stated) return null;
      const [delivery = null] = await withSummarisedRates(factory_id, await joined(factory_id, [stated]));
      return delivery;
    },
    async deliveriesOf(farmer, range = ALL_DAYS) {
      const deliveries = await joined(farmer.factory_id, await facts.deliveriesOf(farmer, range));
      return (await withSummarisedRates(farmer.factory_id, deliveries)).sort(inOrder);
    },
    async deliveriesOn(factory_id, day) {
      const all: Delivery[] = [];
      for await (const page of facts.deliveriesOn(factory_id, day)) all.push(...(await joined(factory_id, page)));
      const standard = standardDeductionOf(all);
      return all.map((each) => withStandardDeduction(each, standard)).sort(inOrder);
    },
    summaries: (place, range = ALL_DAYS) => facts.summaries(place, range),
    places: (factory_id) => facts.places(factory_id),
    async *activeFarmers(range, only) {
      const active: ActiveFarmer[] = [];
      for await (const page of facts.lastDeliveries(range, only)) {
        for (const factory_id of new Set(page.map((each) => each.factory_id))) {
          const own = page.filter((each) => each.factory_id === factory_id);
          for (const { farmer_id, region_id, collection_point_id } of await placed(factory_id, own)) {
            active.push({ factory_id, farmer_id, region_id, collection_point_id });
          }
        }
      }
      yield* active.sort(
        (first, second) =>
          compareText(first.factory_id, second.factory_id) ||
          compareText(first.region_id ?? "", second.region_id ?? "") ||
          compareText(first.collection_point_id ?? "", second.collection_point_id ?? "") ||
          compareText(first.farmer_id, second.farmer_id),
      );
    },
    async weather(placeKeys, range = ALL_DAYS) {
      const places = [...new Set(placeKeys)].map((key) => gather(facts.scan("weather", datedKeys(key, range))));
      return (await Promise.all(places)).flat().sort((first, second) => compareText(first.date, second.date));
    },
    fieldEvents: (factory_id, range = ALL_DAYS) => gather(facts.scan("field-events", datedKeys(factory_id, range))),
    farmer: async ({ factory_id, farmer_id }) => (await facts.find("farmers", factory_id, [farmer_id]))[0] ?? null,
    async *farmers(factory_id) {
      for await (const page of facts.scan("farmers", { scope: factory_id })) yield* page;
    },
    registerVersion: async () => `${await facts.version("farmers")}.${await facts.version("regions")}`,
    regions: () => gather(facts.scan("regions", {})),
  };
}
