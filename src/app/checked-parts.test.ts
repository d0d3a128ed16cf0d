import { expect, it, onTestFinished } from "vitest";
import { inspect, newDelivery, openSababu } from "../index.js";
import { collect } from "../store/testing/sample-facts.js";
import { scratchDir } from "../testing/scratch.js";

async function open() {
  const sababu = await openSababu({ data: scratchDir(), env: {} });
  onTestFinished(() => sababu.close());
  return sababu;
}

const bag = (fields = {}) =>
  newDelivery({
    delivery_id: "T1",
    farmer_id: "F1",
    delivered_at: "2024-03-01T22:00:00.000Z",
    primary_percentage: 50,
    ...fields,
  });

it("refuses a malformed record by its place and field, and goes on working", async () => {
  const { engine } = await open();
  const attempts = [
    ["deliveries", bag({ delivered_at: "yesterday" }), "deliveries[0].delivered_at"],
    ["deliveries", bag({ primary_percentage: -5 }), "deliveries[0].primary_percentage"],
    ["deliveries", bag({ fine_leaf: 50 }), "fine_leaf"],
    ["weather", { date: "March" }, "weather[0].date"],
    ["counts", { primary_percentage: 50 }, "needs a delivery_id"],
    ["regions", { region_id: "R", timezone: "Kenya" }, "regions[0].timezone"],
  ];
  for (const [kind, record, named] of attempts) {
    await expect(engine.importRecords(kind, [record])).rejects.toMatchObject({
      code: "record_invalid",
      message: expect.stringContaining(named),
    });
  }
  await expect(engine.importEvents([{}])).rejects.toMatchObject({ code: "record_invalid" });
  await engine.importRecords("deliveries", [bag()]);
  await engine.diagnoseDue({ close: "all" });
  expect(await collect(engine.analyses())).toMatchObject([{ window: { from: "2024-03-02T01:00:00+03:00" } }]);
});

it("names the argument that is wrong", async () => {
  const { engine, insights } = await open();
  const attempts = [
    [() => engine.diagnoseFiles({ files: "leaf.csv" }), "options.files"],
    [() => engine.diagnoseFiles({ files: [], choices: { date_order: "ymd" } }), "options.choices.date_order"],
    [() => engine.importFile("bags", "leaf.csv"), "kind"],
    [() => engine.importRecords("deliveries", bag()), "records"],
    [() => engine.diagnoseDue({ close: "everything" }), "options.close"],
    [() => insights.analyseTrends({ day: "Monday" }), "options.day"],
    [() => insights.evaluate(), "file"],
    [() => inspect("leaf.csv", { as: "bags" }), "request.as"],
    [() => openSababu({ data: 5 }), "options.data"],
  ];
  for (const [attempt, named] of attempts) {
    await expect(attempt()).rejects.toMatchObject({
      code: "usage_invalid",
      message: expect.stringContaining(`${named}: `),
    });
  }
});
