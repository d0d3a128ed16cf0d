import fc from "fast-check";
import { expect, it } from "vitest";
import { ascending, median, quantile } from "./statistics.js";

it("selects the median that sorting gives, ties and all, and leaves the list as it was", () => {
  const lists = fc.array(fc.integer({ min: -12, max: 12 }), { maxLength: 70, size: "max" });
  const agrees = fc.property(lists, (values) => {
    const before = [...values];
    expect(median(values)).toBe(quantile(ascending(values), 0.5));
    expect(values).toEqual(before);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500, examples: [[[]], [[3]]] });
});
