import { expect, test } from "vitest";
import { sampleFinding } from "../store/testing/sample-analysis.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { CONFIRM, movableClock, reviewMany, TO_WEATHER } from "./testing/reviews.js";

test("precision and recall by category, with desk and field agreement apart", async () => {
  const sababu = await openTestSababu();
  await reviewMany(sababu, 6, {}, CONFIRM);
  await reviewMany(sababu, 2, {}, { ...TO_WEATHER, basis: "field" });
  await reviewMany(sababu, 2, {}, { ...CONFIRM, basis: "lab" }, { diagnosis: sampleFinding() });
  const { agreement, versions, correction_rate, alerts } = await sababu.learning.metrics();
  expect(agreement).toMatchObject({
    desk: { cases: 6, rate: 1 },
    verified: { cases: 4, rate: 0.5 },
    random_sample: { rate: null },
  });
  expect(versions[0]?.categories.slice(0, 2)).toMatchObject([
    { category: "disease", precision: { rate: 0.75 }, recall: { rate: 1 } },
    { category: "weather", precision: { rate: 1 }, recall: { rate: 0.5 } },
  ]);
  expect(correction_rate.interval).toEqual([expect.closeTo(0.057, 3), expect.closeTo(0.51, 2)]);
  expect([correction_rate.rate, alerts]).toEqual([0.2, []]);
});

test("alerts: over a fifth corrected, a new pattern for a week, and a fall in accuracy", async () => {
  const clock = movableClock();
  const sababu = await openTestSababu({ clock });
  const kinds = async () => new Set((await sababu.learning.metrics()).alerts.map((alert) => alert.kind));
  await reviewMany(sababu, 12, {}, CONFIRM);
  clock.passDays(40);
  await reviewMany(sababu, 7, {}, CONFIRM);
  await reviewMany(sababu, 5, { highland: 1 }, TO_WEATHER);
  expect((await sababu.learning.runWeekly()).new_patterns).toHaveLength(1);
  expect(await kinds()).toEqual(new Set(["correction_rate", "new_pattern", "accuracy_fall"]));
  clock.passDays(7);
  expect((await sababu.learning.runWeekly()).new_patterns).toEqual([]);
  expect(await kinds()).toEqual(new Set(["correction_rate", "accuracy_fall"]));
});
