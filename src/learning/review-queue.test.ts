import { expect, test } from "vitest";
import type { Finding } from "../domain/analysis.js";
import { sampleFinding } from "../store/testing/sample-analysis.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { agronomist, CONFIRM, calledDisease, FROSTY, reviewMany, TO_WEATHER } from "./testing/reviews.js";

const found = (id: string, finding: Partial<Finding>) =>
  calledDisease(
    id,
    {},
    { diagnosis: sampleFinding({ condition: id.replace(/-\d+$/, ""), confidence: 0.9, severity: "low", ...finding }) },
  );

test("the severe, the unsure and one of many alike come before the rest; the reviewed leave", async () => {
  const { store, learning } = await openTestSababu({ config: { learning: { random_share: 0 } } });
  const many = Array.from({ length: 8 }, (_, index) => found(`common-${index}`, {}));
  await store.analyses.add([
    found("dull", {}),
    found("severe", { severity: "critical" }),
    found("unsure", { confidence: 0.52 }),
    ...many,
  ]);
  const { items } = await learning.queue({ limit: 3 });
  expect(items.map((item) => item.reasons)).toEqual([["critical severity"], ["only 52% sure"], ["stands for 8 alike"]]);
  await learning.giveFeedback("severe", CONFIRM, agronomist());
  expect((await learning.queue()).items.map((item) => item.analysis.id)).not.toContain("severe");
});

test("half the queue goes to cases that can decide a shadow test, and none where two causes only swap places", async () => {
  const sababu = await openTestSababu({ config: { learning: { random_share: 0 } } });
  await reviewMany(sababu, 12, FROSTY, TO_WEATHER);
  await reviewMany(sababu, 12, {}, CONFIRM);
  await sababu.learning.runWeekly();
  const kinds = { frosty: FROSTY, both: { ...FROSTY, log_odds_disease: 7, log_odds_weather: 6 }, plain: {} };
  await sababu.store.analyses.add(
    Object.entries(kinds).flatMap(([kind, features]) =>
      Array.from({ length: 10 }, (_, index) => calledDisease(`${kind}-${index}`, features)),
    ),
  );
  const { items } = await sababu.learning.queue({ limit: 8 });
  const deciding = items.filter((item) => item.reasons.includes("the candidate version disagrees"));
  expect(deciding.map((item) => item.analysis.id)).toEqual(Array(4).fill(expect.stringMatching(/^frosty/)));
});

test("the random share measures accuracy where the ranked reviews mislead", async () => {
  const { store, learning } = await openTestSababu({ config: { learning: { random_share: 0.5 } } });
  // A fifth of the diagnoses are wrong, and those are the ones that the ranking puts first.
  const cases = Array.from({ length: 400 }, (_, index) =>
    index % 5 ? found(`right-${index}`, {}) : found(`wrong-${index}`, { confidence: 0.5, severity: "critical" }),
  );
  await store.analyses.add(cases);
  for (let round = 0; round < 2; round++) {
    const { items } = await learning.queue({ limit: 60 });
    expect(items.filter((item) => item.random)).toHaveLength(30);
    await Promise.all(
      items.map(({ analysis: { id } }) =>
        learning.giveFeedback(
          id,
          id.startsWith("right") ? CONFIRM : { action: "correct", no_problem: true },
          agronomist(),
        ),
      ),
    );
  }
  const { desk, random_sample } = (await learning.metrics()).agreement;
  expect(desk.interval?.[1]).toBeLessThan(0.8);
  expect(random_sample.interval?.[0]).toBeLessThan(0.8);
  expect(random_sample.interval?.[1]).toBeGreaterThan(0.8);
});
