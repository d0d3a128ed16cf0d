import { createHash } from "node:crypto";
import { emptyCheckpoint } from "@langchain/langgraph";
import { expect, it } from "vitest";
import type { AuditQuery } from "../../ports/audit-store.js";
import type { RecordQuery } from "../../ports/records.js";
import type { Store } from "../../ports/store.js";
import type { Fresh } from "./store-conformance.js";

type Note = { id: string; size: number; open?: boolean; owner?: string | null };

function append(store: Store, kind: string): Promise<unknown> {
  return store.audit.append((head) => {
    const sequence = (head?.sequence ?? 0) + 1;
    const timestamp = `2024-03-0${sequence}T00:00:00.000Z`;
    return [{ sequence, previous_hash: head?.hash ?? "", hash: `h${sequence}`, timestamp, body: { kind } }];
  });
}

export function recordCases(fresh: Fresh): void {
  it("inserts an id once, within its own collection", async () => {
    const { store, other } = await fresh();
    const inserted = await Promise.all([store, other].map((each) => each.records("notes").insert({ id: "a" })));
    expect(inserted.sort()).toEqual([false, true]);
    expect(await other.records("notes").get("a")).toEqual({ id: "a" });
    expect(await other.records("others").get("a")).toBeNull();
  });

  it("loses no update between connections, and fails only the update that throws", async () => {
    const { store, other } = await fresh();
    const grow = (each: Store): Promise<unknown> =>
      each.records<Note>("notes").update("a", (note) => ({ id: "a", size: (note?.size ?? 0) + 1 }));
    const refuse = (): Promise<unknown> =>
      store.records<Note>("notes").update("a", () => {
        throw new Error("refused");
      });
    const settled = await Promise.allSettled([grow(store), grow(other), refuse(), grow(store), grow(other)]);
    expect(settled.map((each) => each.status === "fulfilled")).toEqual([true, true, false, true, true]);
    expect(await store.records<Note>("notes").update("a", () => null)).toBeNull();
    expect(await store.records<Note>("notes").get("a")).toEqual({ id: "a", size: 4 });
  });

  it("filters, pages, counts and removes", async () => {
    const notes = (await fresh()).store.records<Note>("notes");
    await notes.put({ id: "c", size: 3, open: true, owner: "7" }, { id: "a", size: 9, open: true, owner: null });
    await notes.put({ id: "b", size: 2, open: false }, { id: "a", size: 1, open: true, owner: null });
    const cases: [RecordQuery<Note>, string][] = [
      [{}, "abc"],
      [{ where: { open: true } }, "ac"],
      [{ where: { open: false, owner: undefined } }, "b"],
      [{ where: { owner: null } }, "ab"],
      [{ where: { owner: "7" } }, "c"],
      [{ where: { size: { gte: 2 } }, limit: 1 }, "b"],
      [{ where: { open: true, size: { gte: 1, lte: 2 } } }, "a"],
      [{ where: { id: { gte: "b" } } }, "bc"],
      [{ after: "a" }, "bc"],
      [{ after: "c", descending: true }, "ba"],
    ];
    for (const [query, expected] of cases) {
      expect((await notes.list(query)).map((note) => note.id).join(""), JSON.stringify(query)).toBe(expected);
    }
    expect([await notes.count({ open: true }), await notes.remove({ size: { lte: 2 } }), await notes.count()]).toEqual([
      2, 2, 1,
    ]);
  });

  it("keeps, replaces and removes bytes", async () => {
    const { store, other } = await fresh();
    await store.blobs.put("k", new Uint8Array([9]));
    await store.blobs.put("k", new Uint8Array([7, 0, 255, 7]).subarray(1, 3));
    expect([...((await other.blobs.get("k")) ?? [])]).toEqual([0, 255]);
    await other.blobs.remove("k");
    expect(await store.blobs.get("k")).toBeNull();
  });

  it("gives back any JSON exactly, and can still filter it", async () => {
    const { store, other } = await fresh();
    const deep = Array.from({ length: 300 }).reduce<unknown>((inner) => [inner], 1);
    const awkward = [
      JSON.parse('{"$set":1,"a.b":2,"":3,"nul\\u0000":4,"__proto__":5,"_id":6,"_json":"7"}'),
      { nested: { _bsontype: "Long" }, reference: { $ref: "keys", $id: 1 } },
      { half: "\ud83c", whole: "🌱\0", large: 2 ** 53 - 1, small: 1e-300, empty: {} },
      { deep },
    ];
    const notes = awkward.map((fields, size) => ({ ...fields, id: `$${size}.é`, size }));
    await store.records<Note>("notes").put(...notes);
    expect(JSON.stringify(await other.records("notes").list())).toBe(JSON.stringify(notes));
    for (const note of notes) {
      expect(await other.records<Note>("notes").list({ where: { size: note.size } })).toEqual([note]);
    }
    await store.records<Note>("notes").put({ id: "unset", size: 9, owner: undefined });
    expect(await other.records("notes").get("unset")).toStrictEqual({ id: "unset", size: 9 });
    expect(await other.records("notes").list({ limit: 0 })).toEqual([]);
    expect(() => store.records("analyses")).toThrow("the store's own");
  });

  it("keeps bytes beyond 16 MB, and no reader sees a mixture of two versions", async () => {
    const { store, other } = await fresh();
    const digest = (bytes: Uint8Array | null): string =>
      createHash("sha256")
        .update(bytes ?? "none")
        .digest("hex");
    const [first, second] = [Buffer.alloc(17_000_000, "first.."), Buffer.alloc(5_000_000, "the second!")];
    await store.blobs.put("k", first);
    await store.blobs.put("k1", new Uint8Array());
    expect(digest(await other.blobs.get("k"))).toBe(digest(first));
    const [, meanwhile] = await Promise.all([store.blobs.put("k", second), other.blobs.get("k")]);
    expect([digest(first), digest(second)]).toContain(digest(meanwhile));
    expect(digest(await other.blobs.get("k"))).toBe(digest(second));
    await store.blobs.remove("k");
    expect(await other.blobs.get("k1")).toHaveLength(0);
  });

  it("never parts the entries of one append", async () => {
    const { store, other } = await fresh();
    const appendThree = (each: Store, writer: number): Promise<unknown> =>
      each.audit.append((head) =>
        [1, 2, 3].map((step) => {
          const sequence = (head?.sequence ?? 0) + step;
          return { sequence, previous_hash: "", hash: `h${sequence}`, timestamp: "", body: { writer, $step: step } };
        }),
      );
    await Promise.all([store, other, store, other, store, other].map(appendThree));
    const entries = await store.audit.list();
    expect(entries.map(({ body }) => body.$step).join("")).toBe("123".repeat(6));
    expect(entries.map(({ body }) => body.writer).join("")).toMatch(/^(?:(\d)\1\1){6}$/);
    expect(new Set(entries.map(({ body }) => body.writer)).size).toBe(6);
  });

  it("keeps one chain when several connections append", async () => {
    const { store, other } = await fresh();
    expect(await store.audit.head()).toBeNull();
    await Promise.all([store, other, store, other].map((each) => append(each, "call")));
    await append(other, "decision");
    expect((await store.audit.list()).map((entry) => entry.previous_hash)).toEqual(["", "h1", "h2", "h3", "h4"]);
    expect(await store.audit.head()).toEqual({ sequence: 5, hash: "h5" });
    const cases: [AuditQuery, number[]][] = [
      [{ after: 2, limit: 2 }, [3, 4]],
      [{ after: 3, descending: true }, [2, 1]],
      [{ since: "2024-03-04T00:00:00.000Z" }, [4, 5]],
      [{ since: "2025-01-01T00:00:00.000Z" }, []],
      [{ where: { kind: "decision" } }, [5]],
      [{ hash: "h2" }, [2]],
    ];
    for (const [query, expected] of cases) {
      expect(
        (await other.audit.list(query)).map((entry) => entry.sequence),
        JSON.stringify(query),
      ).toEqual(expected);
    }
  });

  it("shares checkpoints between connections, and deletes a thread", async () => {
    const { store, other } = await fresh();
    const [saver, reader] = [await store.checkpointer(), await other.checkpointer()];
    const thread = { configurable: { thread_id: "t", checkpoint_ns: "" } };
    await saver.deleteThread("never begun");
    const saved = await saver.put(thread, emptyCheckpoint(), { source: "input", step: -1, parents: {} }, {});
    await saver.putWrites(saved, [["branches", ["done"]]], "task");
    expect((await reader.getTuple(thread))?.pendingWrites).toEqual([["task", "branches", ["done"]]]);
    await reader.deleteThread("t");
    expect(await saver.getTuple(thread)).toBeUndefined();
  });

  it("finishes the writes already asked for before it closes", async () => {
    const { store, other } = await fresh();
    const written = store.records("notes").put({ id: "a" }, { id: "b" });
    await store.close();
    await written;
    expect(await other.records("notes").count()).toBe(2);
  });

  it("answers a ping until it is closed", async () => {
    const { store } = await fresh();
    await store.ping();
    await store.scrub();
    await store.close();
    await expect(store.ping()).rejects.toMatchObject({ kind: "unavailable" });
  });
}
