import { expect, it } from "vitest";
import { parseConfig } from "../config/parse-config.js";
import { type Delivery, newDelivery } from "./delivery.js";
import { isCritical, isPoor, poorBelow, qualityOf } from "./grading.js";

const bag = (fields: Partial<Delivery>): Delivery =>
  newDelivery({ delivery_id: "1", farmer_id: "A", delivered_at: "2024-01-01T00:00:00+03:00", ...fields });
const { grading } = parseConfig();

it.each<[Partial<Delivery>, boolean, boolean]>([
  [{}, false, false],
  [{ primary_percentage: 70, quality_score: 50, grade: "C" }, false, false],
  [{ primary_percentage: 69.9 }, true, false],
  [{ primary_percentage: 40 }, true, false],
  [{ primary_percentage: 39.9 }, true, true],
  [{ quality_score: 70, grade: "C" }, false, false],
  [{ quality_score: 29 }, true, true],
  [{ grade: "B-" }, false, false],
  [{ grade: "c" }, true, false],
  [{ grade: "REJECT" }, true, true],
  [{ primary_percentage: 60, grade: "D" }, true, true],
  [{ primary_percentage: 90, reported_poor: true }, true, false],
  [{ priority: "critical" }, true, true],
  [{ severity_indicator: "critical" }, true, true],
  [{ confidence_hint: "disease_outbreak" }, true, true],
])("judges %j: poor %s, critical %s", (fields, poor, critical) => {
  expect([isPoor(bag(fields), grading), isCritical(bag(fields), grading)]).toEqual([poor, critical]);
});

it("puts a grade's threshold between the poor grade and the next", () => {
  expect([
    qualityOf(bag({ grade: "C" }), grading),
    poorBelow(bag({ grade: "C" }), grading),
    qualityOf(bag({ grade: "?" }), grading),
  ]).toEqual([60, 69, null]);
});

it("starts from a named profile and takes a factory's own values", () => {
  const own = parseConfig({
    grading: { profile: "sri_lanka", critical_primary_below: 20, grades: { mbaya: 40 } },
  }).grading;
  expect([65, 59].map((primary_percentage) => isPoor(bag({ primary_percentage }), own))).toEqual([false, true]);
  expect(isCritical(bag({ primary_percentage: 25 }), own)).toBe(false);
  expect(["Best", "Below best", "Mbaya"].map((grade) => isPoor(bag({ grade }), own))).toEqual([false, true, true]);
  expect(() => parseConfig({ grading: { poor_grade: "Z" } })).toThrow(/grading.poor_grade/);
});
