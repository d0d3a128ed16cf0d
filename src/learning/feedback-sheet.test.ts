import { expect, test } from "vitest";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { agronomist, calledDisease } from "./testing/reviews.js";

async function withDiagnoses() {
  const { store, learning } = await openTestSababu();
  await store.analyses.add(["A", "B", "C"].map((id) => calledDisease(id, {}, { source_events: [`${id}1`, `${id}2`] })));
  const importSheet = (rows: string, strict = false) =>
    learning.importFeedback(
      { name: "visits.csv", bytes: Buffer.from(`Ticket No.,Confirmed Cause\n${rows}`) },
      { strict },
      agronomist(),
    );
  const reviewOf = async (diagnosis_id: string) => (await learning.feedback({ diagnosis_id })).items[0]?.feedback;
  return { importSheet, reviewOf };
}

test("a sheet of confirmed causes implies its actions, with several causes or none", async () => {
  const { importSheet, reviewOf } = await withDiagnoses();
  await importSheet("A1,Weather; Disease\nB1,soil + weather\nC1,None\n");
  expect(await Promise.all(["A", "B", "C"].map(reviewOf))).toMatchObject([
    { action: "confirm" },
    { action: "correct", correct_category: "soil" },
    { action: "correct", no_problem: true },
  ]);
});

test("two tickets of one diagnosis are one review, and importing again stores nothing", async () => {
  const { importSheet } = await withDiagnoses();
  expect(await importSheet("A1,soil\nA2,weather\n")).toMatchObject({ stored: 1, repeated: 1 });
  expect(await importSheet("A1,soil\nA2,weather\n")).toMatchObject({ stored: 0, repeated: 2 });
});

test("a strict import stores nothing when its last row is bad", async () => {
  const { importSheet, reviewOf } = await withDiagnoses();
  await expect(importSheet("A1,soil\nB1,ghosts\n", true)).rejects.toThrow(/line 3.*"ghosts" is not a category/);
  expect(await reviewOf("A")).toBeUndefined();
});
