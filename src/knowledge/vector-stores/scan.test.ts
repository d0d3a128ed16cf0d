import { expect, test } from "vitest";
import { scan, vectorSet } from "./scan.js";

test("in a library too large to compare exactly, the shortlist still holds the ten nearest", () => {
  const [count, dimensions] = [12_000, 100];
  let state = 1;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647 - 0.5;
  };
  const rows = new Float32Array(count * dimensions).map(random);
  const sets = [vectorSet("a", rows, dimensions)];
  for (let query = 0; query < 3; query++) {
    const vector = new Float32Array(dimensions).map(random);
    const exact = Array.from({ length: count }, (_, passage) => ({
      passage,
      similarity: vector.reduce((sum, value, index) => sum + value * (rows[passage * dimensions + index] ?? 0), 0),
    }));
    expect(scan(sets, vector, 10)).toMatchObject(exact.sort((a, b) => b.similarity - a.similarity).slice(0, 10));
  }
});
