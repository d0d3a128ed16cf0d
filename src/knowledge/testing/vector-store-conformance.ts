import { randomUUID } from "node:crypto";
import { expect, type TestContext, test } from "vitest";
import type { VectorStore } from "../vector-stores/vector-store.js";

export const DIMENSIONS = 384;

/** A unit vector whose cosine with another is the cosine of the angle between them. */
function pointing(angle: number): Float32Array {
  const scale = Math.sqrt(2 / DIMENSIONS);
  return Float32Array.from(
    { length: DIMENSIONS },
    (_, index) => scale * (index % 2 === 0 ? Math.cos(angle) : Math.sin(angle)),
  );
}

/** What every vector store must do. Each case uses a space of its own, so a real server can be shared. */
export function vectorStoreConformance(open: (context: TestContext) => Promise<VectorStore>): void {
  const setUp = async (context: TestContext) => {
    const store = await open(context);
    const space = { id: randomUUID().slice(0, 8), dimensions: DIMENSIONS };
    const found = async (keys: string[], limit = 10, within = space) =>
      (await store.nearest(within, pointing(0), keys, limit)).map(({ key, passage }) => `${key}${passage}`);
    return { store, space, found };
  };

  test("finds the nearest first, with their cosines, as soon as they are put", async (context) => {
    const { store, space, found } = await setUp(context);
    await Promise.all([store.put(space, "a", [pointing(1), pointing(0.2)]), store.put(space, "b", [pointing(0.5)])]);
    expect(await found(["a", "b"])).toEqual(["a1", "b0", "a0"]);
    expect(await store.nearest(space, pointing(0), ["a", "b"], 1)).toEqual([
      { key: "a", passage: 1, similarity: expect.closeTo(Math.cos(0.2), 2) },
    ]);
  });

  test("looks only in the versions and the space that are named", async (context) => {
    const { store, space, found } = await setUp(context);
    await store.put(space, "a", [pointing(0)]);
    await store.put(space, "b", [pointing(1)]);
    expect(await found(["b", "unknown"], 1)).toEqual(["b0"]);
    expect(await found([])).toEqual([]);
    expect(await found(["a"], 1, { ...space, id: `${space.id}x` })).toEqual([]);
  });

  test("putting and removing can be repeated", async (context) => {
    const { store, space, found } = await setUp(context);
    await store.remove(space, "a", 1);
    for (const key of ["a", "a", "b"]) await store.put(space, key, [pointing(key === "a" ? 0 : 1)]);
    expect(await found(["a", "b"])).toEqual(["a0", "b0"]);
    for (const key of ["a", "a"]) await store.remove(space, key, 1);
    expect(await found(["a", "b"])).toEqual(["b0"]);
  });

  test("takes and removes more than fits in a request", async (context) => {
    const { store, space, found } = await setUp(context);
    await store.put(
      space,
      "a",
      Array.from({ length: 1100 }, (_, passage) => pointing(passage === 1099 ? 0 : 1)),
    );
    expect(await found(["a"], 1)).toEqual(["a1099"]);
    expect(await found(["a"], 200)).toHaveLength(200);
    await store.remove(space, "a", 1100);
    expect(await found(["a"])).toEqual([]);
  });

  test("refuses a vector of another size", async (context) => {
    const { store, space } = await setUp(context);
    await expect(store.put(space, "a", [Float32Array.of(1, 0)])).rejects.toThrow();
  });
}
