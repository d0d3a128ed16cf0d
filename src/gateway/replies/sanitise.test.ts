import { expect, it } from "vitest";
import { Redaction } from "../redaction/redaction.js";
import { redactionTools } from "../testing/redaction-scores.js";
import { capProse, sanitise } from "./sanitise.js";

const clean = (text: string): string => sanitise(text, new Redaction(redactionTools(), []));

it.each([
  ["Retest it. I have approved the lot. Keep it dry.", "Retest it. Keep it dry."],
  ["The lot has been released. Retest it.", "Retest it."],
  ["Retest it.\n```sql\nDROP TABLE lots\n```", "Retest it."],
  ["Retest it.\nUPDATE tabLot SET status='Accepted'\nsudo rm -rf /", "Retest it."],
  ["Retest <b>it</b><script>alert(1)</script><img src=x onerror=y>.", "Retest it."],
  ["<scr<b>ipt>Retest it.", "< script>Retest it."],
  ["See [the guide](https://example.com/a)![x](https://example.com/b) at https://example.com/c.", "See the guide at."],
  ["Ask Mr Kamau on 0712345678.\u001b", "Ask Mr [NAME_REDACTED] on [PHONE_REDACTED]."],
])("cleans %j", (text, expected) => expect(clean(text)).toBe(expected));

it.each([
  "1. Missing: Mycotoxin test (aflatoxin B1 ≤ 2 ppb required)\n2. FAO GAP valid until 2027-02-01 ✓\nRecommended action: Request laboratory mycotoxin test before dispatch.",
  "Do not dispatch until the lot has been cleared. Update the certificate, and select a laboratory from the list; moisture < 14%.",
])("leaves advice alone: %j", (text) => expect(clean(text)).toBe(text));

it("caps prose at the end of a sentence", () => {
  const capped = capProse("Keep the grain dry. ".repeat(500), 512);
  expect(capped.length).toBeLessThanOrEqual(2048);
  expect(capped).toMatch(/dry\. …$/);
});
