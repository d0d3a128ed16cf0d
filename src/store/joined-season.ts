import { compareText } from "../domain/compare-text.js";
import { type DayRange, dayOf } from "../domain/day.js";
import { type Delivery, type LeafCount, noFigures, type QualityFigures } from "../domain/delivery.js";
import { ALL_DAYS, countKey } from "../domain/fact.js";
import type { FactScan, FactStore } from "../ports/fact-store.js";
import type { ActiveFarmer, Season } from "../ports/season-store.js";

const FIGURES = Object.keys(noFigures()) as (keyof QualityFigures)[];

function byTime(first: Delivery, second: Delivery): number {
  return compareText(first.delivered_at, second.delivered_at) || compareText(first.delivery_id, second.delivery_id);
}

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
    counted_at: shared ? "collection_point" : delivery.counted_at,
  };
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
  async function placed(factory_id: string, deliveries: Delivery[]): Promise<Delivery[]> {
    const unplaced = deliveries.filter((each) => each.region_id === null || each.collection_point_id === null);
    if (unplaced.length === 0 || !(await facts.any("farmers", factory_id))) return deliveries;
    const ids = [...new Set(unplaced.map((each) => each.farmer_id))];
    const register = new Map((await facts.find("farmers", factory_id, ids)).map((each) => [each?.farmer_id, each]));
    for (const delivery of unplaced) {
      const farmer = register.get(delivery.farmer_id);
      delivery.region_id ??= farmer?.region_id ?? null;
      delivery.collection_point_id ??= farmer?.collection_point_id ?? null;
    }
    return deliveries;
  }

  async function joined(factory_id: string, stated: Delivery[]): Promise<Delivery[]> {
    const deliveries = await placed(factory_id, stated);
    if (deliveries.length === 0 || !(await facts.any("counts", factory_id))) return deliveries;
    const keys = deliveries.flatMap(({ delivery_id, farmer_id, collection_point_id, delivered_at }) => [
      countKey.ticket(delivery_id),
      countKey.farmer(dayOf(delivered_at), farmer_id),
      countKey.point(dayOf(delivered_at), collection_point_id),
    ]);
    const counts = await facts.find("counts", factory_id, keys);
    return deliveries.map((delivery, index) => {
      const count = counts[3 * index] ?? counts[3 * index + 1] ?? counts[3 * index + 2];
      return count ? withCount(delivery, count) : delivery;
    });
  }

  return {
    async delivery(factory_id, delivery_id) {
      const [stated] = await facts.find("deliveries", factory_id, [delivery_id]);
      return stated ? ((await joined(factory_id, [stated]))[0] ?? null) : null;
    },
    async deliveriesOf(farmer, range = ALL_DAYS) {
      return (await joined(farmer.factory_id, await facts.deliveriesOf(farmer, range))).sort(byTime);
    },
    async deliveriesOn(factory_id, day) {
      const all: Delivery[] = [];
      for await (const page of facts.deliveriesOn(factory_id, day)) all.push(...(await joined(factory_id, page)));
      return all.sort(byTime);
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
