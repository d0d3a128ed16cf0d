import { expect, it } from "vitest";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import { OUTBOX, outboxEntry } from "../../domain/outbox-entry.js";
import type { ClaimRequest, FarmerMark, FarmerResult } from "../../ports/ledger.js";
import type { Store } from "../../ports/store.js";
import { sampleAnalysis } from "./sample-analysis.js";
import type { Fresh } from "./store-conformance.js";

const F1 = { factory_id: "default", farmer_id: "F1" };
const DAY = { factory_id: "default", day: "2024-03-04" };

function mark(store: Store, ...marks: Partial<FarmerMark>[]): Promise<void> {
  const usual = { ...F1, from: "2024-03-04", due_at: 100, marked_at: 100, urgent: false, publish: false, place: "" };
  return store.ledger.mark({ farmers: marks.map((fields) => ({ ...usual, ...fields })) });
}

function request(holder: string, fields: Partial<ClaimRequest> = {}): ClaimRequest {
  return {
    holder,
    scope: "all",
    limit: 10,
    now: 1000,
    lease_until: 2000,
    marked_by: Number.MAX_SAFE_INTEGER,
    ...fields,
  };
}

async function claim(store: Store, holder: string, fields: Partial<ClaimRequest> = {}): Promise<string[]> {
  return (await store.ledger.claim(request(holder, fields))).map((each) => each.farmer_id);
}

function result(fields: Partial<FarmerResult> = {}): FarmerResult {
  return { ...F1, added: [], amended: [], retired: [], outbox: [], waiting: null, ...fields };
}

function adding(...ids: string[]): FarmerResult {
  const added = ids.map((id) => ({ analysis: sampleAnalysis({ id }), basis: { events: [id] } }));
  return result({ added, outbox: ids.map((id) => outboxEntry(id, new Date(0))) });
}

function summaryAt(id: string, deliveries: number): { place: Place; summary: DaySummary } {
  const zeros = { farmers: 0, graded: 0, poor: 0, weight_kg: 0, poor_weight_kg: 0, measures: {} };
  return { place: { factory_id: "default", kind: "region", id }, summary: { day: DAY.day, deliveries, ...zeros } };
}

export function ledgerCases(fresh: Fresh): void {
  it("lists leases, and rewinds only what is dated after the latest time", async () => {
    const { store } = await fresh();
    await mark(store, { farmer_id: "held" });
    await claim(store, "worker");
    await mark(store, { farmer_id: "ahead", marked_at: 9000, due_at: 9000 }, { farmer_id: "waiting", due_at: 9000 });
    await store.ledger.rewind(1000, 5000);
    expect(await store.ledger.leases()).toMatchObject([{ farmer_id: "held", holder: "worker", lease_until: 2000 }]);
    expect(await claim(store, "other", { scope: "expired", marked_by: 1000 })).toEqual(["ahead"]);
  });

  it("does nothing, without error, when nothing is pending", async () => {
    const { store } = await fresh();
    await store.ledger.mark({});
    expect(await claim(store, "a")).toEqual([]);
    expect(await store.ledger.commit("a", [])).toEqual([]);
    expect([await store.ledger.staleDays(), await store.ledger.takeReviews()]).toEqual([[], []]);
    expect(await store.ledger.count("all")).toBe(0);
  });

  it("adds marks up", async () => {
    const { store } = await fresh();
    await mark(store, { from: "2024-03-01", urgent: true, publish: true });
    await mark(store, { due_at: 5000, marked_at: 5000 });
    expect([await store.ledger.count("all"), await store.ledger.count("urgent")]).toEqual([1, 1]);
    const claims = await store.ledger.claim(request("a", { scope: "expired", marked_by: 100 }));
    expect(claims).toEqual([{ ...F1, from: "2024-03-01", publish: true }]);
  });

  it("hands out what each scope asks for, in its order", async () => {
    const { store } = await fresh();
    await mark(
      store,
      { farmer_id: "open", due_at: 1001, place: "a" },
      { farmer_id: "urgent", urgent: true, due_at: 300, place: "b" },
      { farmer_id: "oldest", due_at: 50, place: "c" },
      { farmer_id: "late", marked_at: 1001, place: "d" },
      { farmer_id: "elsewhere", factory_id: "another" },
    );
    const look = (fields: Partial<ClaimRequest>): Promise<string[]> =>
      claim(store, JSON.stringify(fields), { factory_id: "default", marked_by: 1000, lease_until: 0, ...fields });
    expect(await look({ scope: "critical" })).toEqual(["urgent"]);
    expect(await look({ scope: "expired" })).toEqual(["oldest", "urgent"]);
    expect(await look({ scope: "all" })).toEqual(["open", "urgent", "oldest"]);
    expect(await look({ limit: 1 })).toEqual(["open"]);
  });

  it("gives each farmer to one of many claimants", async () => {
    const { store, other } = await fresh();
    const farmers = Array.from({ length: 12 }, (_, index) => `F${index}`).sort();
    await mark(store, ...farmers.map((farmer_id) => ({ farmer_id })));
    const claims = await Promise.all([store, other, store, other].map((each, n) => claim(each, `h${n}`, { limit: 4 })));
    expect([...claims.flat(), ...(await claim(store, "rest", { limit: 12 }))].sort()).toEqual(farmers);
  });

  it("fences out a holder whose lease was taken over", async () => {
    const { store, other } = await fresh();
    await mark(store, {});
    await claim(store, "paused");
    expect(await store.ledger.renew("paused", 3000)).toBe(true);
    expect(await store.ledger.renew("stranger", 3000)).toBe(false);
    expect(await claim(other, "eager", { now: 2999 })).toEqual([]);
    expect(await claim(other, "next", { now: 3000, lease_until: 9000 })).toEqual(["F1"]);
    expect(await store.ledger.holders(1000)).toEqual(["next"]);
    await store.ledger.release("paused");
    expect(await store.ledger.commit("paused", [adding("stale")])).toEqual([false]);
    expect(await other.ledger.commit("next", [adding("good")])).toEqual([true]);
    expect(await other.ledger.commit("next", [adding("twice")])).toEqual([false]);
    expect(await store.ledger.entries(F1)).toEqual([{ id: "good", current: true, basis: { events: ["good"] } }]);
    expect(await store.ledger.ids(F1)).toEqual(["good"]);
    expect(await store.records(OUTBOX).list()).toMatchObject([{ analysis_id: "good" }]);
    expect(await store.ledger.count("all")).toBe(0);
  });

  it("stores one result when a late holder and its successor commit together", async () => {
    const { store, other } = await fresh();
    await mark(store, {});
    await claim(store, "late");
    const takeOver = async (): Promise<boolean[]> => {
      await claim(other, "next", { now: 2000, limit: 1 });
      return other.ledger.commit("next", [adding("second")]);
    };
    const stored = await Promise.all([takeOver(), store.ledger.commit("late", [adding("first")])]);
    expect(stored.flat().sort()).toEqual([false, true]);
    expect([await store.ledger.entries(F1), await store.records(OUTBOX).list()].map((all) => all.length)).toEqual([
      1, 1,
    ]);
  });

  it("commits the farmers that a holder still has, and no others", async () => {
    const { store, other } = await fresh();
    await mark(store, { place: "a" }, { farmer_id: "F2", place: "b" });
    await claim(store, "slow");
    expect(await claim(other, "next", { now: 2000, limit: 1 })).toEqual(["F1"]);
    expect(await store.ledger.commit("slow", [adding("stale"), result({ farmer_id: "F2" })])).toEqual([false, true]);
    expect([await store.analyses.get("stale"), await store.ledger.holders(1000)]).toEqual([null, ["next"]]);
  });

  it("frees released farmers at once", async () => {
    const { store } = await fresh();
    await mark(store, {});
    await claim(store, "a");
    await store.ledger.release("a");
    expect(await store.ledger.holders(1000)).toEqual([]);
    expect(await claim(store, "b")).toEqual(["F1"]);
  });

  it("keeps a mark that was made during the claim", async () => {
    const { store, other } = await fresh();
    await mark(store, {});
    await claim(store, "same");
    await mark(other, {});
    await store.ledger.commit("same", [result()]);
    expect(await claim(store, "a")).toEqual(["F1"]);
    await mark(other, { marked_at: 500, urgent: true });
    await store.ledger.commit("a", [result()]);
    expect(await claim(store, "b", { marked_by: 499 })).toEqual([]);
    expect(await claim(store, "c", { marked_by: 500, scope: "critical" })).toEqual(["F1"]);
    await store.ledger.commit("c", [result()]);
    expect(await store.ledger.count("all")).toBe(0);
  });

  it("leaves an open window to wait for its time", async () => {
    const { store } = await fresh();
    await mark(store, { urgent: true });
    await claim(store, "a");
    await store.ledger.commit("a", [result({ waiting: { from: "2024-03-09", due_at: 5000 } })]);
    expect(await store.ledger.count("urgent")).toBe(0);
    expect(await claim(store, "b", { scope: "expired", now: 4999 })).toEqual([]);
    expect(await store.ledger.claim(request("c", { scope: "expired", now: 5000 }))).toMatchObject([
      { from: "2024-03-09" },
    ]);
  });

  it("supersedes, withdraws and refiles in one commit", async () => {
    const { store, clock } = await fresh();
    const commit = async (holder: string, change: FarmerResult): Promise<void> => {
      await mark(store, {});
      await claim(store, holder);
      await store.ledger.commit(holder, [change]);
    };
    await commit("a", adding("old", "gone", "moved"));
    const filing = {
      ...{
        region_id: "Bomet",
        collection_point_id: null,
        weight_kg: 7,
        source_documents: [],
        related_analyses: ["new"],
      },
      window: { from: "2024-03-09T08:00:00+03:00", to: "2024-03-09T08:00:00+03:00" },
    };
    const retired = [
      { id: "old", superseded_by: "new" },
      { id: "gone", superseded_by: null },
    ];
    await commit("b", { ...adding("new"), retired, amended: [{ id: "moved", basis: { again: 1 }, filing }] });
    expect((await store.analyses.list({})).items.map((each) => each.id)).toEqual(["moved", "new"]);
    expect((await store.analyses.list({ region_id: "Bomet", from: "2024-03-09" })).items).toMatchObject([filing]);
    expect((await store.analyses.list({ query: "Bomet" })).items).toMatchObject([{ id: "moved" }]);
    expect((await store.analyses.list({ query: "Kericho" })).items).toMatchObject([{ id: "new" }]);
    expect(await store.analyses.get("old")).toMatchObject({ superseded_by: "new" });
    expect(await store.analyses.get("gone")).toMatchObject({
      superseded_by: null,
      withdrawn_at: clock.now().toISOString(),
    });
    const entries = await store.ledger.entries(F1);
    expect(entries).toHaveLength(4);
    expect(entries).toContainEqual({ id: "moved", current: true, basis: { again: 1 } });
    expect(entries).toContainEqual({ id: "gone", current: false, basis: { events: ["gone"] } });
  });

  it("never lets older summaries replace newer ones", async () => {
    const { store, other } = await fresh();
    const markDay = async (): Promise<typeof DAY & { version: number }> => {
      await store.ledger.mark({ days: [DAY] });
      return { version: 0, ...DAY, ...(await other.ledger.staleDays())[0] };
    };
    const [first, second, third] = [await markDay(), await markDay(), await markDay()];
    await store.ledger.saveSummaries(first, [summaryAt("Kericho", 1), summaryAt("Bomet", 1)]);
    expect(await store.ledger.staleDays()).toEqual([third]);
    await store.ledger.saveSummaries(third, [summaryAt("Kericho", 3)]);
    await other.ledger.saveSummaries(second, [summaryAt("Kericho", 2)]);
    const { place, summary } = summaryAt("Kericho", 3);
    expect(await store.ledger.staleDays()).toEqual([]);
    expect(await store.season.summaries(place)).toEqual([summary]);
    expect(await store.season.summaries(place, { from: "2024-03-05", to: "2024-03-06" })).toEqual([]);
    expect(await store.season.places()).toEqual([{ ...place, from: DAY.day, to: DAY.day }]);
    expect(await store.season.places("another")).toEqual([]);
    expect(await store.ledger.takeReviews()).toMatchObject([{ factory_id: "default", from: DAY.day }]);
  });

  it("keeps a review that is marked again, and looks again at farmers then under a claim", async () => {
    const { store } = await fresh();
    await mark(store, {});
    await claim(store, "a");
    await store.ledger.mark({ reviews: [{ factory_id: "", from: "2024-03-01" }] });
    const taken = await store.ledger.takeReviews();
    await store.ledger.commit("a", [result()]);
    expect(await store.ledger.count("all")).toBe(1);
    await store.ledger.mark({ reviews: [{ factory_id: "", from: "2024-03-08" }] });
    for (const review of taken) await store.ledger.finishReview(review);
    const again = await store.ledger.takeReviews();
    expect(again).toMatchObject([{ factory_id: "", from: "2024-03-01" }]);
    for (const review of again) await store.ledger.finishReview(review);
    expect(await store.ledger.takeReviews()).toEqual([]);
  });
}
