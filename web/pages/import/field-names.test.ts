import { expect, it } from "vitest";
import { forPeople } from "./field-names.js";

it.for([
  ["farmer_id is missing", "“Farmer’s number” is missing"],
  ["a.xlsx was passed over. --sheet reads one sheet alone.", "a.xlsx was passed over."],
  ["Too wide. The limit is 9 columns (intake.limits.max_columns)", "Too wide. The limit is 9 columns"],
  ['leaf_kg.csv has no column "grower_id".', 'leaf_kg.csv has no column "grower_id".'],
  ["Say which with --units metric.", "Say which with --units metric."],
])("words %j for people", ([message = "", plain]) => {
  expect(forPeople(message)).toBe(plain);
});
