import { describe, expect, it } from "vitest";
import { readObject, readObjects } from "./read-objects.js";
import { optionsWith, read } from "./testing/read-all.js";

const options = optionsWith();
const BAG = {
  plantation_id: "WM-1",
  factory_id: "F1",
  batch_id: "b-1",
  batch_timestamp: "2024-03-15T08:00:00Z",
  bag_summary: {
    total_weight_kg: 20.5,
    primary_percentage: 55,
    overall_grade: "C",
    leaf_type_distribution: { bud: 20, two_leaves_bud: 80, three_plus_leaves_bud: 30, coarse_leaf: 30, banji: 40 },
    banji_distribution: { soft: 1, hard: 3 },
  },
};

describe("the platform's shapes", () => {
  it("reads a bag result, from a message or a file", async () => {
    const delivery = readObject("deliveries", BAG, options);
    expect(delivery).toMatchObject({
      farmer_id: "WM-1",
      factory_id: "F1",
      delivered_at: "2024-03-15T11:00:00+03:00",
      weight_kg: 20.5,
      grade: "C",
      primary_percentage: 55,
      coarse_percentage: 30,
      banji_percentage: 15,
      damaged_percentage: null,
      moisture_percentage: null,
      leaf_type_distribution: { bud: 0.1, banji: 0.2 },
      reported_poor: false,
    });
    expect((await read("deliveries", JSON.stringify(BAG, null, 2))).records).toEqual([delivery]);
  });

  it("divides shares by their sum, and leaves unsplit banji unknown", () => {
    const bag_summary = { primary_percentage: 60, leaf_type_distribution: { bud: 0.3, coarse_leaf: 0.1, banji: 0.1 } };
    expect(readObject("deliveries", { ...BAG, bag_summary }, options)).toMatchObject({
      coarse_percentage: 20,
      banji_percentage: null,
    });
  });

  it("keeps two bags of one farmer and time apart by their batch", () => {
    const [first, second] = ["b-1", "b-2"].map(
      (batch_id) => readObject("deliveries", { ...BAG, batch_id }, options).delivery_id,
    );
    expect(first).not.toBe(second);
  });

  it("gives an event and the stored document of its bag one id", () => {
    const payload = {
      doc_id: "doc-1",
      farmer_id: "WM-1",
      quality_issues: ["wet"],
      quality_score: 0.45,
      image_url: "https://example.org/a.jpg",
    };
    const event = {
      specversion: "1.0",
      id: "e",
      type: "com.dapr.event.sent",
      time: "2024-03-15T08:00:00Z",
      data: { payload },
    };
    expect(readObject("deliveries", event, options)).toMatchObject({
      delivery_id: "doc-1",
      delivered_at: "2024-03-15T11:00:00+03:00",
      quality_score: 45,
      reported_poor: true,
      photos: ["https://example.org/a.jpg"],
      source_documents: ["doc-1"],
    });
    const document = { document_id: "doc-1", created_at: "2024-03-16T00:00:00Z", extracted_fields: BAG };
    expect(readObject("deliveries", document, options)).toMatchObject({
      delivery_id: "doc-1",
      delivered_at: "2024-03-15T11:00:00+03:00",
      weight_kg: 20.5,
    });
  });

  it("takes an event that says so as poor", () => {
    const payload = {
      event_id: "e-1",
      farmer_id: "A",
      primary_percentage: 75,
      threshold: 80,
      priority: "critical",
      timestamp: "2024-03-15T08:00:00Z",
    };
    expect(readObject("deliveries", payload, options)).toMatchObject({
      delivery_id: "e-1",
      reported_poor: true,
      priority: "critical",
    });
  });

  it("reads a farmer, a region and both shapes of weather", () => {
    const farmer = {
      id: "WM-1",
      first_name: "Amani",
      last_name: "Test",
      region_id: "k",
      farm_location: { latitude: -0.367, longitude: 35.2, altitude_meters: 2100 },
      contact: { phone: "+254700000001", email: "a@example.org" },
    };
    expect(readObject("farmers", farmer, options)).toMatchObject({
      farmer_id: "WM-1",
      name: "Amani Test",
      phone: "+254700000001",
      altitude_m: 2100,
      latitude: -0.367,
    });
    const flush_calendar = { first_flush: { start: "03-15", end: "05-15" } };
    const region = {
      region_id: "k",
      name: "Kericho",
      county: "K",
      geography: { altitude_band: { min_meters: 1800, max_meters: 2200, label: "highland" } },
      flush_calendar,
    };
    expect(readObject("regions", region, options)).toMatchObject({
      region_id: "k",
      name: "Kericho",
      altitude_m: 2000,
      flush_calendar,
    });
    const observations = { temp_min: 9, temp_max: 24, precipitation_mm: 0.25, humidity_avg: 80 };
    const day = {
      place: "k",
      date: "2024-03-15",
      rain_mm: 0.25,
      temp_min_c: 9,
      humidity_percentage: 80,
      source: "grid",
    };
    expect(readObject("weather", { data: { region_id: "k", date: day.date, observations } }, options)).toMatchObject(
      day,
    );
    expect(
      readObjects("weather", { region_id: "k", observations: [{ date: day.date, ...observations }] }, options).records,
    ).toMatchObject([day]);
  });
});

describe("objects that cannot be read", () => {
  it("are refused by position, and name the field", () => {
    const good = { farmer_id: "A", delivered_at: "2024-01-01" };
    const { records, refused } = readObjects(
      "deliveries",
      [good, { ...good, weight_kg: true }, 5, { ...good, farmer_id: ["A"] }],
      options,
    );
    expect(records).toHaveLength(1);
    expect(refused).toMatchObject([{ line: 2, column: "weight_kg" }, { line: 3 }, { line: 4, column: "farmer_id" }]);
    expect(() => readObject("deliveries", { farmer_id: "A" }, options)).toThrow(/delivered_at is missing/);
  });

  it("include one nested thousands deep", () => {
    const deep: unknown = JSON.parse(`${'{"data":'.repeat(5000)}1${"}".repeat(5000)}`);
    expect(() => readObject("deliveries", deep, options)).toThrow(/nested too deeply/);
  });
});
