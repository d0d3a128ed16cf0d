import { expect, test } from "vitest";
import { redactionTools } from "../testing/redaction-scores.js";
import { Redaction } from "./redaction.js";

test.each([
  ["carried by bright window", { farmer_name: "Bright Window" }],
  ["bags under 4521 were wet", { farmer_id: "4521" }],
  ["heap QX-77 was wet", { farmer_id: "qx77" }],
  ["readings 71 23 45 67 89", { farmer_phone: "0123456789" }],
])("%s is clean, but not once a request names that person", (text, person) => {
  const tools = redactionTools();
  const first = new Redaction(redactionTools(), [person]).text(text, "label");
  expect(first).not.toBe(text);
  expect(new Redaction(tools, []).text(text, "label")).toBe(text);
  expect(new Redaction(tools, [person]).text(text, "label")).toBe(first);
});

test("the last check finds a request's own name, whatever its accents and case", () => {
  const redaction = new Redaction(redactionTools(), [{ farmer_name: "Njeri Ng'ang'a" }]);
  expect(redaction.leakIn("2 µg/kg, said NG’ANG’A Njerí")).toBe("a known name");
  expect(redaction.leakIn("2 µg/kg")).toBeNull();
});
