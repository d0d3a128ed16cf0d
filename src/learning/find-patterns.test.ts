import { expect, test } from "vitest";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { agronomist, CONFIRM, FROSTY, reviewMany, TO_WEATHER } from "./testing/reviews.js";

test.each([
  [4, 0, 0],
  [5, 0, 1],
  [5, 1, 1],
  [8, 2, 0],
  [9, 2, 1],
])("%i corrections against %i confirmations make %i pattern", async (corrections, confirmations, expected) => {
  const sababu = await openTestSababu();
  await reviewMany(sababu, corrections, FROSTY, TO_WEATHER);
  await reviewMany(sababu, confirmations, FROSTY, CONFIRM);
  const { patterns, emerging } = await sababu.learning.patterns();
  expect([patterns.length, emerging.length]).toEqual([expected, 1 - expected]);
});

test("confirmations in other circumstances do not count against, and the pattern names its own", async () => {
  const sababu = await openTestSababu();
  await reviewMany(sababu, 6, FROSTY, { action: "correct", correct_condition: "frost", basis: "field" });
  await reviewMany(sababu, 10, { highland: 1 }, CONFIRM);
  await reviewMany(sababu, 10, { cold_night: 1 }, CONFIRM);
  expect((await sababu.learning.patterns()).patterns).toMatchObject([
    { from: "disease", to: "weather", circumstances: ["a cold night", "a highland farm"], votes: 6, verified: 6 },
  ]);
});

test("a missing analyzer can be a pattern", async () => {
  const sababu = await openTestSababu();
  await reviewMany(
    sababu,
    5,
    {},
    { action: "add_analyzer", correct_analyzers: ["disease_detection", "weather_impact"] },
  );
  expect((await sababu.learning.patterns()).patterns).toMatchObject([{ to: "add weather_impact" }]);
});

test("many reviewers of one diagnosis are no pattern, and their disagreement is reported", async () => {
  const sababu = await openTestSababu();
  const [id = ""] = await reviewMany(sababu, 1, FROSTY, CONFIRM);
  for (const name of "abcdef") await sababu.learning.giveFeedback(id, TO_WEATHER, agronomist(name));
  const { patterns, disagreements } = await sababu.learning.patterns();
  expect(patterns).toEqual([]);
  expect(disagreements.map(({ votes }) => votes.map((vote) => vote.category).sort())).toEqual([
    ["disease", ...Array(6).fill("weather")],
  ]);
});
