import { expect, test } from "vitest";
import { newDelivery } from "../../domain/delivery.js";
import { districtsOf } from "./districts.js";

const bag = (region_id: string | null, own = {}) =>
  newDelivery({
    delivery_id: "1",
    farmer_id: `of ${region_id}`,
    delivered_at: "2024-03-01T08:00:00+03:00",
    region_id,
    ...own,
  });
const regionsOf = (bags) => districtsOf(bags).map((district) => [...new Set(district.map((each) => each.region_id))]);

test("regions that share nothing are districts of their own, whatever the order of the rows", () => {
  expect(regionsOf([bag("C"), bag("A"), bag(null), bag("A")])).toEqual([[null], ["A"], ["C"]]);
});

test.for(["farmer_id", "collection_point_id", "grader_id"])(
  "one %s in two regions makes them one district",
  (field) => {
    expect(regionsOf([bag("A", { [field]: "X" }), bag("B"), bag("C", { [field]: "X" })])).toEqual([["A", "C"], ["B"]]);
  },
);

test("regions are joined through one another", () => {
  const links = [
    [bag("B", { farmer_id: "F" }), bag("E", { farmer_id: "F" })],
    [bag("A", { collection_point_id: "P" }), bag("D", { collection_point_id: "P" })],
    [bag("D", { grader_id: "G" }), bag("E", { grader_id: "G" })],
  ];
  expect(regionsOf([bag("C"), ...links.flat()])).toEqual([["A", "B", "D", "E"], ["C"]]);
});
