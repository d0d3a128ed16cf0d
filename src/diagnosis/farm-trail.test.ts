import { expect, test } from "vitest";
import { loadCatalogue } from "../catalogue/load-catalogue.js";
import { parseConfig } from "../config/parse-config.js";
import { CATEGORIES } from "../domain/category.js";
import { dayNumber } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import { inOrder } from "../domain/delivery-order.js";
import { isPoor } from "../domain/grading.js";
import { groupBy } from "../domain/group-by.js";
import { dayBytes, districtBytes, regionIn } from "./archive/day-bytes.js";
import { trackRegion } from "./evidence/region-track.js";
import { mergeWeather } from "./evidence/weather-record.js";
import { recalledTrails, reweighedTrails } from "./farm-trail.js";
import { placeOf } from "./layers/districts.js";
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
function recalled(deliveries: Delivery[], days: Map<number, Uint8Array>, { since = 0, events = [] } = {}) {
  const own = ofFarm(deliveries);
  return recalledTrails(
    model,
    own,
    { layersAt: layersOf(days), driversOn, events },
    true,
  )(own.slice(-1), dayNumber(date(since)));
}

const season = inventDeliveries(41, (farm, day) => {
  if (farm === 0 && day >= 30) return { coarse: 18, weight: 0.2, note: "coarse leaf" };
  if (farm === 12 && day >= 24) return { damaged: day - 20 };
  return farm >= 20 && day === 36 && { damaged: 15 };
});
const stored = weighed(season);
const changed = (id: string, change: Partial<Delivery>) =>
  season.map((each) => (each.delivery_id === id ? { ...each, ...change } : each));

test("what the pass noted of each poor bag is, but for rounding, what weighing its farm again gives", () => {
  const poor = season.filter((each) => isPoor(each, config.grading));
  expect(poor.length).toBeGreaterThan(10);
  for (const bag of poor) {
    const [own, layersAt] = [ofFarm(season, bag.farmer_id), layersOf(stored)];
    const noted = recalledTrails(model, own, { layersAt, driversOn, events: [] }, true)([bag], 0);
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
  ["its weight has been, by a third", changed("0/40", { weight_kg: 32 })],
  ["the size of its sample has been", changed("0/40", { sample_size: 20 })],
  ["an earlier count has been", changed("0/10", { banji_percentage: 20 })],
  ["an earlier bag has been removed", season.filter((each) => each.delivery_id !== "0/10")],
  ["the farm's first bags have been", season.filter((each) => !["0/0", "0/2"].includes(each.delivery_id))],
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
  expect(recalled(now, partly, { since: 22 })).toBeNull();
});

test("nor when an event that bears on the farm has been recorded since", () => {
  const on = (day: number, kind: string) => [{ date: date(day), kind, farmer_id: "F0" }];
  expect(recalled(season, stored, { events: on(39, "hail") })).toBeNull();
  expect(recalled(season, stored, { events: [...on(41, "hail"), ...on(39, "fertiliser")] })).not.toBeNull();
});

test("recent notes alone serve a farm that has delivered often since, and no other", () => {
  const long = inventDeliveries(121, (farm, day) => farm === 0 && day === 120 && { coarse: 20 });
  const around = { layersAt: layersOf(weighed(long)), driversOn, events: [] };
  function fromDay(day: number) {
    const own = ofFarm(long).filter((each) => each.delivered_at >= date(day));
    return recalledTrails(model, own, around, false)(own.slice(-1), dayNumber(date(day)));
  }
  expect(fromDay(30)?.history).toHaveLength(45);
  expect(fromDay(60)).toBeNull();
});

test("most slight corrections of a weight, and two bags that are alike in everything, leave the notes usable", () => {
  const heavier = ofFarm(season).map((each) => changed(each.delivery_id, { weight_kg: each.weight_kg + 0.1 }));
  expect(heavier.filter((now) => recalled(now, stored) !== null).length).toBeGreaterThan(0.8 * heavier.length);
  const twins = [...season, { ...ofFarm(season)[5], delivery_id: "twin" }];
  expect(recalled(twins, weighed(twins))?.history).toHaveLength(21);
});
