import { expect, test } from "vitest";
import { loadCatalogue } from "../catalogue/load-catalogue.js";
import { parseConfig } from "../config/parse-config.js";
import { CATEGORIES } from "../domain/category.js";
import { dayNumber } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import { isPoor } from "../domain/grading.js";
import { groupBy } from "../domain/group-by.js";
import { dayBytes, districtBytes, regionIn } from "./archive/day-bytes.js";
import { trackRegion } from "./evidence/region-track.js";
import { mergeWeather } from "./evidence/weather-record.js";
import { recalledTrails, reweighedTrails } from "./farm-trail.js";
import { inOrder, placeOf } from "./layers/districts.js";
import { FactoryState } from "./layers/factory-state.js";
import { layeredModel } from "./layers/layered-model.js";
import { readingOf } from "./layers/reading.js";
import { weighDay } from "./layers/weigh-day.js";
import { date, inventDeliveries, inventWeather } from "./testing/invent-factory.js";

const config = parseConfig();
const model = layeredModel(loadCatalogue(), config.grading);
const weather = mergeWeather(inventWeather(-30, 60), null, 0);
const track = trackRegion({ summaries: [], weather, calendar: null, settings: config.reasoning.weather });
const driversOn = (day: number) => track.on(day).drivers;

function weighed(deliveries: Delivery[]): Map<number, Uint8Array> {
  const state = new FactoryState(model);
  const days = groupBy(deliveries.toSorted(inOrder), (each) => dayNumber(each.delivered_at));
  return new Map(
    Array.from(days, ([day, own]) => {
      const { habits, districts } = weighDay(state, {
        day,
        deliveries: own,
        events: [],
        driversIn: () => driversOn(day),
      });
      return [day, dayBytes(habits, districts.map(districtBytes))];
    }),
  );
}

const layersOf = (days: Map<number, Uint8Array>) => (seen) => {
  const bytes = days.get(seen.day);
  return (bytes && regionIn(bytes, "Ridge")?.at(placeOf(seen.delivery))) ?? null;
};
const ofFarm = (deliveries: Delivery[], farmer_id = "F0") =>
  deliveries.filter((each) => each.farmer_id === farmer_id).sort(inOrder);

/** The trail of the farm's last delivery. */
function recalled(deliveries: Delivery[], days: Map<number, Uint8Array>, since = 0) {
  const own = ofFarm(deliveries);
  return recalledTrails(model, own, layersOf(days))(own.slice(-1), dayNumber(date(since)));
}

const season = inventDeliveries(41, (farm, day) => {
  if (farm === 0 && day >= 30) return { coarse: 18, weight: 0.2, note: "coarse leaf" };
  if (farm === 12 && day >= 24) return { damaged: day - 20 };
  return farm >= 20 && day === 36 && { damaged: 15 };
});
const stored = weighed(season);
const changed = (id: string, change: Partial<Delivery>) =>
  season.map((each) => (each.delivery_id === id ? { ...each, ...change } : each));

test("what the pass noted of each poor bag is what weighing its farm again gives", () => {
  const poor = season.filter((each) => isPoor(each, config.grading));
  expect(poor.length).toBeGreaterThan(10);
  for (const bag of poor) {
    const [own, layersAt] = [ofFarm(season, bag.farmer_id), layersOf(stored)];
    const noted = recalledTrails(model, own, layersAt)([bag], 0);
    const again = reweighedTrails(model, own, { layersAt, driversOn, events: [] })([bag], 0);
    expect(noted.history).toEqual(
      again.history.map((past) => ({ ...past, trouble: expect.closeTo(past.trouble, -0.4) })),
    );

    const [found, expected] = [noted, again].map(({ window }) => readingOf(model, window[0].weighed).accounts);
    for (const category of CATEGORIES) {
      const { probability, points, cause } = expected[category];
      expect(found[category].probability).toBeCloseTo(probability, 1.4);
      if (probability > 0.5) expect(found[category]).toMatchObject({ cause, points: expect.closeTo(points, 0.4) });
    }
  }
});

test.for<[string, Delivery[]]>([
  ["the bag's count has been corrected", changed("0/40", { coarse_percentage: 22 })],
  ["the grader's words on it have been", changed("0/40", { quality_issues: ["bruised"] })],
  ["an earlier count has been", changed("0/10", { banji_percentage: 20 })],
  ["an earlier bag has been removed", season.filter((each) => each.delivery_id !== "0/10")],
  ["a neighbour's bag has been moved to this farm", changed("1/11", { farmer_id: "F0" })],
])("no note is used once %s", ([, now]) => {
  expect(recalled(season, stored)).not.toBeNull();
  expect(recalled(now, stored)).toBeNull();
  expect(recalled(now, weighed(now))).not.toBeNull();
});

test("nor when the pass took in a correction, but stopped before it reached the bag", () => {
  const now = changed("0/10", { banji_percentage: 20 });
  const partly = new Map([...stored, ...[...weighed(now)].slice(0, 21)]);
  expect(recalled(now, partly)).toBeNull();
  expect(recalled(now, partly, 22)).not.toBeNull();
});

test("a corrected weight, and two bags that are alike in everything, leave the notes usable", () => {
  expect(recalled(changed("0/10", { weight_kg: 20.1 }), stored)?.history).toHaveLength(20);
  const twins = [...season, { ...ofFarm(season)[5], delivery_id: "twin" }];
  expect(recalled(twins, weighed(twins))?.history).toHaveLength(21);
});
