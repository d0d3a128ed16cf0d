import { expect, it } from "vitest";
import { ALL_DAYS, type FactKind, type Facts } from "../../domain/fact.js";
import type { Store } from "../../ports/store.js";
import { collect, sampleCount, sampleDelivery, sampleFarmer, sampleWeather } from "./sample-facts.js";
import type { Fresh } from "./store-conformance.js";

const F1 = { factory_id: "default", farmer_id: "F1" };
const ids = (deliveries: { delivery_id: string }[]): string[] => deliveries.map((each) => each.delivery_id);

function put<Kind extends FactKind>(store: Store, kind: Kind, records: Facts[Kind][]): Promise<unknown> {
  return store.facts.update(kind, records, () => ({ records, marks: {} }));
}

export function factCases(fresh: Fresh): void {
  it("gives back every field of a delivery, to another connection", async () => {
    const { store, other } = await fresh();
    const full = sampleDelivery("$007.'é\"", "03-04T08:00", {
      ...{ quality_score: 0, grade: "C", coarse_percentage: 1.5, banji_percentage: 2, damaged_percentage: 3 },
      ...{ moisture_percentage: 4, sample_size: 100, notes: "majani 🌱", confidence_hint: "disease_outbreak" },
      leaf_type_distribution: { bud: 0.25, "coarse.leaf": 0.75 },
      quality_issues: ["spots"],
      photos: ["photo:1"],
      priority: "critical",
      severity_indicator: "high",
      reported_poor: true,
      counted_at: "collection_point",
      source_documents: ["doc"],
    });
    const bare = sampleDelivery("7", "03-04T09:00", { region_id: null, weight_kg: null, primary_percentage: null });
    await put(store, "deliveries", [full, bare]);
    expect(await other.facts.find("deliveries", "default", ["7", "8", full.delivery_id])).toEqual([bare, null, full]);
    expect(await other.season.delivery("another", "7")).toBeNull();
  });

  it("refiles a delivery whose farmer and day are corrected", async () => {
    const { store } = await fresh();
    await put(store, "deliveries", [sampleDelivery("b", "03-05T08:00"), sampleDelivery("a", "03-06T23:59")]);
    await put(store, "deliveries", [sampleDelivery("c", "03-04T00:00"), sampleDelivery("d", "03-07T00:00")]);
    await put(store, "deliveries", [sampleDelivery("b", "03-06T08:00", { farmer_id: "F2" })]);
    expect(ids(await store.season.deliveriesOf(F1))).toEqual(["c", "a", "d"]);
    expect(ids(await store.season.deliveriesOf(F1, { from: "2024-03-04", to: "2024-03-06" }))).toEqual(["c", "a"]);
    expect(await store.season.deliveriesOn("default", "2024-03-05")).toEqual([]);
    expect(ids(await store.season.deliveriesOn("default", "2024-03-06"))).toEqual(["b", "a"]);
  });

  it("loses no update when two connections change one delivery", async () => {
    const { store, other } = await fresh();
    const bag = sampleDelivery("a", "03-04T08:00", { weight_kg: 0 });
    const addOne = (each: Store): Promise<unknown> =>
      each.facts.update("deliveries", [bag], ([stored]) => ({
        records: [{ ...bag, weight_kg: (stored?.weight_kg ?? 0) + 1 }],
        marks: {},
      }));
    await Promise.all([store, other, store, other, store, other].map(addOne));
    expect((await store.season.delivery("default", "a"))?.weight_kg).toBe(6);
  });

  it("shows an event the farmer's nearby deliveries, and stores its marks with it", async () => {
    const { store } = await fresh();
    await put(store, "deliveries", [sampleDelivery("near", "03-04T08:00"), sampleDelivery("far", "01-04T08:00")]);
    const event = sampleDelivery("far", "03-04T09:00");
    const { seen } = await store.facts.updateAmong(event, { from: "2024-03-01", to: "2024-03-08" }, (same, nearby) => ({
      records: [event],
      marks: { days: [{ factory_id: "default", day: "2024-03-04" }] },
      seen: [same?.delivered_at, ids(nearby)],
    }));
    expect(seen).toEqual(["2024-01-04T08:00:00+03:00", ["near"]]);
    expect(await store.season.delivery("default", "far")).toEqual(event);
    expect(await store.ledger.staleDays()).toMatchObject([{ day: "2024-03-04" }]);
  });

  it("stores one of several events that each look for the others, and fails only one that throws", async () => {
    const { store, other } = await fresh();
    const storeIfFirst = (each: Store, index: number): Promise<unknown> => {
      const event = sampleDelivery(`id ${index}`, "03-04T08:00");
      return each.facts.updateAmong(event, ALL_DAYS, (_same, nearby) => {
        if (index === 2) throw new Error("refused");
        return { records: nearby.length === 0 ? [event] : [], marks: {} };
      });
    };
    const settled = await Promise.allSettled([store, other, store, store, other].map(storeIfFirst));
    expect(settled.map((each) => each.status === "fulfilled")).toEqual([true, true, false, true, true]);
    expect(await store.season.deliveriesOf(F1)).toHaveLength(1);
  });

  it("stores neither records nor marks when one of them cannot be stored", async () => {
    const { store } = await fresh();
    const records = [sampleDelivery("a", "03-04T08:00")];
    const marks = {
      days: [{ factory_id: "default", day: "2024-03-04" }],
      get reviews(): never {
        throw new Error("refused");
      },
    };
    await expect(store.facts.update("deliveries", records, () => ({ records, marks }))).rejects.toThrow("refused");
    expect([await store.season.deliveriesOf(F1), await store.ledger.staleDays()]).toEqual([[], []]);
  });

  it("keeps apart factories whose ids run together", async () => {
    const { store } = await fresh();
    const bags = [
      sampleDelivery("b c", "03-04T08:00", { factory_id: "a" }),
      sampleDelivery("c", "03-04T08:00", { factory_id: "a b" }),
    ];
    await put(store, "deliveries", bags);
    for (const bag of bags) expect(await store.season.deliveriesOn(bag.factory_id, "2024-03-04")).toEqual([bag]);
  });

  it("joins counts by ticket, farmer or lorry, and places from the register", async () => {
    const { store } = await fresh();
    const ungraded = { primary_percentage: null, region_id: null, collection_point_id: null };
    await put(store, "deliveries", [
      sampleDelivery("ticket", "03-04T08:00", ungraded),
      sampleDelivery("farmer", "03-04T09:00", ungraded),
      sampleDelivery("lorry", "03-05T08:00", ungraded),
      sampleDelivery("own", "03-05T09:00", { primary_percentage: 90 }),
      sampleDelivery("none", "03-06T08:00", { ...ungraded, region_id: "Bomet" }),
    ]);
    await put(store, "counts", [
      sampleCount({ delivery_id: "ticket", primary_percentage: 61 }),
      sampleCount({ farmer_id: "F1", date: "2024-03-04", primary_percentage: 62 }),
      sampleCount({ collection_point_id: "P1", date: "2024-03-05", primary_percentage: 63 }),
    ]);
    await put(store, "farmers", [sampleFarmer("F1", { region_id: "Nandi", collection_point_id: "P1" })]);
    const joined = await store.season.deliveriesOf(F1);
    expect(joined.map((each) => [each.primary_percentage, each.counted_at, each.region_id])).toEqual([
      [61, "delivery", "Nandi"],
      [62, "delivery", "Nandi"],
      [63, "collection_point", "Nandi"],
      [90, "delivery", "Kericho"],
      [null, "delivery", "Bomet"],
    ]);
    expect(await store.facts.find("deliveries", "default", ["ticket"])).toMatchObject([ungraded]);
  });

  it("reads weather by place and range, from every source", async () => {
    const { store } = await fresh();
    await put(store, "weather", [
      ...["2024-03-03", "2024-03-01", "2024-03-02", "2024-03-04"].map((date) => sampleWeather(date)),
      sampleWeather("2024-03-02", { place: null, source: "gauge" }),
      sampleWeather("2024-03-03", { source: "station" }),
      sampleWeather("2024-03-02", { place: "Bomet" }),
    ]);
    const days = await store.season.weather(["kericho", ""], { from: "2024-03-02", to: "2024-03-03" });
    expect(days.map((day) => `${day.date.slice(8)} ${day.source}`)).toEqual([
      "02 grid",
      "02 gauge",
      "03 grid",
      "03 station",
    ]);
  });

  it("pages through more records than one page holds", async () => {
    const { store } = await fresh();
    const names = Array.from({ length: 1100 }, (_, index) => `F${String(index).padStart(4, "0")}`);
    const register = names.map((id) => sampleFarmer(id));
    await put(store, "farmers", [sampleFarmer("Z", { factory_id: "another" }), ...register]);
    await put(
      store,
      "deliveries",
      names.map((farmer_id) => sampleDelivery(farmer_id, "03-04T08:00", { farmer_id })),
    );
    expect((await collect(store.season.farmers())).map((each) => each.farmer_id)).toEqual(["Z", ...names]);
    expect(await collect(store.season.farmers("default"))).toHaveLength(1100);
    const rest = await collect(store.facts.scan("farmers", { after: { scope: "default", key: "F1097" } }));
    expect(rest.flat().map((each) => each.farmer_id)).toEqual(["F1098", "F1099"]);
    expect(await store.season.deliveriesOn("default", "2024-03-04")).toHaveLength(1100);
    expect(await collect(store.season.activeFarmers(ALL_DAYS))).toHaveLength(1100);
  });

  it("lists active farmers by where they last delivered", async () => {
    const { store } = await fresh();
    await put(store, "deliveries", [
      sampleDelivery("a", "03-05T09:00", { collection_point_id: "P9" }),
      sampleDelivery("b", "03-05T08:00"),
      sampleDelivery("c", "03-04T08:00", { farmer_id: "F2" }),
      sampleDelivery("d", "04-04T08:00", { farmer_id: "F3" }),
      sampleDelivery("e", "03-04T08:00", { factory_id: "another" }),
    ]);
    const active = await collect(store.season.activeFarmers({ from: "2024-03-01", to: "2024-03-31" }, "default"));
    expect(active.map((each) => `${each.farmer_id} ${each.collection_point_id}`)).toEqual(["F2 P1", "F1 P9"]);
  });

  it("lets another connection notice a change to the register", async () => {
    const { store, other } = await fresh();
    const before = await other.season.registerVersion();
    await put(store, "weather", [sampleWeather("2024-03-01")]);
    await put(store, "farmers", []);
    expect(await other.season.registerVersion()).toBe(before);
    await put(store, "farmers", [sampleFarmer("F1")]);
    expect(await other.season.registerVersion()).not.toBe(before);
  });
}
