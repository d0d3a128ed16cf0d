import { expect, test } from "vitest";
import { learningSettings } from "../config/learning-settings.js";
import { scoreCategories } from "../domain/triage-version.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { compare } from "./shadow-test.js";
import { agronomist, CONFIRM, calledDisease, FROSTY, movableClock, reviewMany, TO_WEATHER } from "./testing/reviews.js";

async function withCandidate(notes?: string) {
  const clock = movableClock();
  const sababu = await openTestSababu({ clock });
  const ids = await reviewMany(sababu, 8, FROSTY, { ...TO_WEATHER, notes });
  await reviewMany(sababu, 8, {}, CONFIRM);
  const { candidate } = await sababu.learning.runWeekly();
  const statuses = async () =>
    new Set((await sababu.learning.feedback({ diagnosis_id: ids[0] })).items.map((each) => each.learning_status));
  return { clock, sababu, learning: sababu.learning, candidate, ids, statuses };
}

test.each([
  ["too few cases", 10, 0, 19, 30, "not_yet"],
  ["a clear lead before the week is over", 10, 0, 30, 6, "not_yet"],
  ["a clear lead, a minute short of the week", 10, 0, 30, 7 - 1 / 1440, "better"],
  ["a lead that could be chance", 5, 2, 30, 7, "not_yet"],
  ["the same lead after two weeks", 5, 2, 30, 14, "no_better"],
  ["a draw", 2, 2, 30, 7, "no_better"],
  ["slightly behind", 2, 3, 30, 7, "worse"],
  ["far behind on the first day", 0, 10, 30, 1, "worse"],
])("%s", (_name, wins, losses, cases, days, verdict) => {
  const trials = Array.from({ length: cases }, (_, index) => ({
    current: index >= wins,
    candidate: index < wins || index >= wins + losses,
  }));
  expect(compare(trials, days, learningSettings.parse({})).verdict).toBe(verdict);
});

test("a candidate is never scored on what it learned from, even by a second reviewer", async () => {
  const { clock, learning, ids } = await withCandidate();
  for (const id of ids) await learning.giveFeedback(id, TO_WEATHER, agronomist("second"));
  clock.passDays(7);
  const { shadow_tests, candidate } = await learning.runWeekly();
  expect([shadow_tests[0]?.shadow, candidate]).toMatchObject([{ verdict: "not_yet", reviewed_cases: 0 }, null]);
  await expect(learning.promote("v1", agronomist())).rejects.toMatchObject({ code: "version_not_ready" });
});

test("a worse candidate is rejected by itself", async () => {
  const { clock, sababu, learning, statuses } = await withCandidate();
  await reviewMany(sababu, 20, FROSTY, CONFIRM);
  clock.passDays(7);
  expect((await learning.runWeekly()).shadow_tests).toMatchObject([
    { status: "rejected", shadow: { verdict: "worse" } },
  ]);
  expect(await statuses()).toEqual(new Set(["rejected"]));
  await expect(learning.promote("v1", agronomist())).rejects.toMatchObject({ kind: "conflict" });
});

test("only a person promotes; another process notices; rollback is one step; the version never changes", async () => {
  const { clock, sababu, learning, statuses } = await withCandidate();
  const other = await openTestSababu({ data: sababu.dataDir });
  const stored = () => sababu.store.records("triage_versions").get("v1");
  const asMade = await stored();
  await reviewMany(sababu, 20, FROSTY, TO_WEATHER);
  clock.passDays(7);
  expect((await learning.runWeekly()).alerts.map((alert) => alert.kind)).toContain("candidate_ready");
  expect((await other.learning.activeVersion()).version).toBe("default");
  await expect(learning.promote("v1", { ...agronomist(), role: "service" })).rejects.toMatchObject({
    kind: "forbidden",
  });

  expect(await learning.promote("v1", agronomist())).toMatchObject({ status: "active", promoted_by: "agronomist" });
  expect([(await other.learning.activeVersion()).version, await statuses()]).toEqual(["v1", new Set(["incorporated"])]);
  expect((await learning.runWeekly()).candidate).toMatchObject({ version: "v2", parent: "v1" });

  expect((await learning.rollBack(agronomist())).version).toBe("default");
  expect([(await other.learning.activeVersion()).version, await statuses()]).toEqual(["default", new Set(["pending"])]);
  expect((await learning.versions()).items.map((each) => each.status)).toEqual(["retired", "retired", "active"]);
  expect((await learning.runWeekly()).candidate).toBeNull();
  await expect(learning.rollBack(agronomist())).rejects.toMatchObject({ code: "version_already_default" });
  expect(await stored()).toEqual(asMade);
  const kinds = (await sababu.store.audit.list()).map((entry) => entry.body.kind).filter((kind) => kind !== "review");
  expect(kinds).toEqual(["candidate", "promotion", "candidate", "rollback"]);
});

test("two jobs at once make one candidate", async () => {
  const sababu = await openTestSababu();
  await reviewMany(sababu, 5, FROSTY, TO_WEATHER);
  await Promise.all([sababu.learning.runWeekly(), sababu.learning.runWeekly()]);
  expect((await sababu.learning.versions()).items.map((each) => each.version)).toEqual(["v1", "default"]);
});

test("few labels move the weights less than many, and leave other cases as they were", async () => {
  const weather = async (count: number, features: Record<string, number>) => {
    const sababu = await openTestSababu({ config: { learning: { min_reviews_to_refit: 1 } } });
    await reviewMany(sababu, count, FROSTY, TO_WEATHER);
    await reviewMany(sababu, 5, {}, CONFIRM);
    await sababu.learning.runWeekly();
    const version = await sababu.store.records<{ id: string; weights: never }>("triage_versions").get("v1");
    return version && scoreCategories(calledDisease("next", features).features ?? {}, version.weights).weather;
  };
  expect(await weather(1, FROSTY)).toBeLessThan(0.5);
  expect(await weather(20, FROSTY)).toBeGreaterThan(0.8);
  expect(await weather(20, {})).toBeLessThan(0.3);
});

test("examples are redacted, and go with the notes when the farmer is erased", async () => {
  const { sababu, learning, candidate, ids } = await withCandidate(
    "Frost in the valley; Mr Kiprotich is on 0712345678",
  );
  expect(candidate?.examples).toMatchObject([
    { category: "weather", analyzers: ["weather_impact"] },
    { category: "weather" },
  ]);
  expect(JSON.stringify(candidate?.examples)).toMatch(/valley/);
  expect(JSON.stringify([candidate, await sababu.store.audit.list()])).not.toMatch(/Kiprotich|0712345678/);
  const erased = await Promise.all(
    ids.map((id) => learning.eraseFarmer({ factory_id: "default", farmer_id: `farmer-${id}` })),
  );
  expect(erased.filter((each) => each.examples === 1)).toHaveLength(2);
  expect((await learning.versions()).items[0]?.examples).toEqual([]);
  expect(JSON.stringify([await learning.feedback(), await sababu.store.analyses.list({})])).not.toMatch(/Kiprotich/);
});
