import { expect, test } from "vitest";
import { faithfulProse } from "./faithful-prose.js";
import { blankLot, type Findings } from "./lot.js";

const findings: Findings = {
  gaps: [{ kind: "missing_test", subject: "Mycotoxin", detail: "The policy requires a Mycotoxin test." }],
  not_checked: ["Ergot: it has a limit in the Codex market, but no measured value."],
  on_record: [
    "Moisture passed on 2026-03-08.",
    "The FAO GAP certificate is valid until 2027-02-01.",
    "No nonconformance is open.",
  ],
};
const kept = (prose: string): string => faithfulProse(prose, blankLot("LOT-1"), findings);

test.each([
  "The mycotoxin test is missing.",
  "Request a laboratory mycotoxin test before dispatch [1].",
  "Moisture passed, but the mycotoxin test is missing.",
  "The FAO GAP certificate is valid until 2027-02-01.",
  "Hold the lot and ask the laboratory for an aflatoxin result.",
  "The lot is not ready for dispatch.",
  "Do not ship until the result is in.",
  "Ergot has not been measured.",
  "Verify that the mycotoxin test is complete.",
  "Why was the record missing?",
])("keeps: %s", (sentence) => expect(kept(sentence)).toBe(sentence));

test.each([
  "Missing: Protein content test (recommended)",
  "Run a radioactivity test as well.",
  "The export permit is missing.",
  "The FAO GAP certificate has expired.",
  "Moisture failed.",
  "The moisture and mycotoxin tests are missing.",
  "There are two open nonconformances.",
  "Aflatoxin B1 must be under 5 ppb.",
  "The mycotoxin test is not required.",
  "The mycotoxin test passed.",
  "This lot is fully compliant.",
  "No gaps were found.",
  "Nothing is missing.",
  "Everything is in order.",
  "The lot is ready for dispatch.",
  "This lot is safe.",
  "Go ahead and ship.",
  "You may release the lot today.",
  "The lot meets EU requirements.",
  "Mycotoxin is not an issue.",
  "Ergot is within limits.",
  "The limit is 5 micrograms per kilogram.",
  "The FAO GAP certificate is valid until 2030-01-01.",
])("drops: %s", (sentence) =>
  expect(kept(`Call the laboratory today. ${sentence}`)).toBe("Call the laboratory today."),
);

test("a list loses its false items and its numbering", () => {
  expect(kept("Findings:\n1. Missing: Gluten test\n2. Missing: Mycotoxin test")).toBe(
    "Findings:\n- Missing: Mycotoxin test",
  );
});
