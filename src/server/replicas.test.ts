import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, type TestContext, test, vi } from "vitest";
import { parse } from "yaml";
import type { SababuOptions } from "../app/open-sababu.js";
import { contentPath } from "../config/content-path.js";
import { DEFAULT_TRIAGE_VERSION } from "../domain/triage-version.js";
import { DEFAULT, VersionBook } from "../learning/version-book.js";
import { type ReplicaSet, startReplicaSet } from "../store/testing/replica-set.js";
import { needsVariable } from "../testing/needs.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { startServer } from "./start-server.js";
import { poorQualityEvent, testClock } from "./testing/fixtures.js";

const PATIENT = { timeout: 90_000, interval: 100 };

let started: Promise<ReplicaSet> | undefined;
let databases = 0;
afterAll(async () => (await started)?.stop());

/** Servers that start together on an empty database, each with a data folder of its own. */
async function replicas(context: TestContext, count: number, options: SababuOptions = {}) {
  started ??= startReplicaSet(needsVariable(context, "SABABU_TEST_MONGOD", "MongoDB"));
  const mongo = await started;
  const env = { SABABU_MONGODB_URL: mongo.url(`replicas${databases++}`) };
  const logs: string[] = [];
  const servers = await Promise.all(
    Array.from({ length: count }, async () => {
      const sababu = await openTestSababu({ ...options, env, config: { service: { poll_seconds: 0.2 } } });
      return { sababu, ...(await startServer(sababu, { port: 0, logTo: { write: (line) => void logs.push(line) } })) };
    }),
  );
  onTestFinished(async () => void (await Promise.all(servers.map(({ close }) => close()))));
  const firstKeys = servers.flatMap(({ firstKey }) => firstKey?.token ?? []);
  const all = servers.map(({ api, sababu }) => ({
    sababu,
    call: (method: string, url: string, payload?: object, token = firstKeys[0]) =>
      api.inject({ method: method as "GET", url, payload, headers: { authorization: `Bearer ${token}` } }),
  }));
  return { mongo, logs, firstKeys, all, one: all[0] };
}

test("keys, definitions, settings and promoted versions reach every replica", async (context) => {
  const { all, one, firstKeys } = await replicas(context, 3);
  const everywhere = (path: string, token?: string) =>
    Promise.all(all.map(({ call }) => call("GET", path, undefined, token)));
  expect(firstKeys).toHaveLength(1);

  const key = (await one.call("POST", "/v1/keys", { role: "auditor", name: "audits" })).json();
  expect((await everywhere("/v1/me", key.token)).map((reply) => reply.statusCode)).toEqual([200, 200, 200]);
  await all[1].call("DELETE", `/v1/keys/${key.id}`);
  expect((await everywhere("/v1/me", key.token)).map((reply) => reply.statusCode)).toEqual([401, 401, 401]);

  for (const reply of await everywhere("/v1/analysis-types")) expect(reply.body).not.toContain("leaf_taint");
  const taint = parse(readFileSync(contentPath("definitions/leaf-taint.yaml"), "utf8"));
  await one.call("PUT", "/v1/definitions/leaf_taint", taint);
  for (const reply of await everywhere("/v1/analysis-types")) expect(reply.body).toContain("leaf_taint");

  await one.sababu.settings.save({ timezone: "Asia/Colombo" });
  await vi.waitFor(() => expect(new Set(all.map(({ sababu }) => sababu.config.timezone)).size).toBe(1), PATIENT);

  const active = () => Promise.all(all.map(async ({ sababu }) => (await sababu.learning.activeVersion()).version));
  expect(await active()).toEqual([DEFAULT, DEFAULT, DEFAULT]);
  const book = new VersionBook(one.sababu.store);
  const { weights } = DEFAULT_TRIAGE_VERSION;
  const learned = { id: "v2", parent: DEFAULT, created_at: "2026-03-01T00:00:00Z", examples_hash: "", weights };
  await book.stored.put({ ...learned, patterns: [], cases: [], review_hashes: [] });
  // The write that a promotion ends in. Winning a shadow test first takes a season of reviews.
  await book.change((state) => ({ ...state, active: "v2" }));
  expect(await active()).toEqual(["v2", "v2", "v2"]);

  await all[2].call("POST", "/v1/events", poorQualityEvent("e1", { priority: "critical", notes: "smells of smoke" }));
  await vi.waitFor(async () => {
    const { items } = (await all[1].call("GET", "/v1/analyses")).json();
    expect(items).toMatchObject([{ type: "leaf_taint", triage: { version: "v2" } }]);
  }, PATIENT);
});

test("each scheduled job runs once among three replicas, though a week was missed", async (context) => {
  const clock = testClock("2026-03-09T12:00:00+03:00");
  const { all, one, logs } = await replicas(context, 3, { clock });
  const runAll = () => Promise.all(all.map(({ sababu }) => sababu.service.jobs.runDue()));
  await runAll();
  const idle = (await one.call("POST", "/v1/jobs/aggregation/run")).json();
  expect(idle).toMatchObject({ status: "done", result: { diagnosed: 0, revised: 0, withdrawn: 0 } });
  expect((await one.call("POST", "/v1/events", poorQualityEvent("e1"))).json()).toEqual(
    expect.objectContaining({ new: 1 }),
  );
  const scheduled = (await one.sababu.service.jobs.list()).flatMap(({ name, cron }) => (cron ? [name] : []));
  const done = () => logs.flatMap((line) => (line.includes('"job done"') ? [JSON.parse(line).job] : []));

  clock.advance(7 * 86_400);
  await vi.waitFor(() => expect(new Set(done())).toEqual(new Set(scheduled)), PATIENT);
  expect(await runAll()).toEqual([[], [], []]);
  expect(done().sort()).toEqual(scheduled.sort());
  expect((await one.call("GET", "/v1/analyses?scope=deliveries")).json().items).toHaveLength(1);
});

test.for(["dead", "silent"])("with MongoDB %s, nothing is acknowledged, until it is back", async (fault, context) => {
  const { mongo, one, logs } = await replicas(context, 1);
  const [member] = mongo.members;
  const event = poorQualityEvent("e1", { priority: "critical" });
  const requests = () => [
    one.call("POST", "/v1/events", event),
    one.call("POST", "/dapr/events/collection.poor_quality_detected", event),
    one.call("GET", "/v1/analyses"),
    one.call("GET", "/health"),
  ];

  await (fault === "dead" ? member.kill() : member.freeze());
  try {
    for (const reply of await Promise.all(requests())) {
      expect([reply.statusCode, reply.headers["retry-after"]]).toEqual([503, "1"]);
      expect(reply.body).not.toContain(String(member.port));
    }
    expect((await one.call("GET", "/health?probe=live")).statusCode).toBe(200);
    // Once the outage is known nothing waits for it, which is counted in turns of the event loop and not in time.
    await vi.waitFor(async () => {
      const turns = (async () => {
        for (let turn = 0; turn < 100; turn++) await new Promise(setImmediate);
      })();
      const replies = await Promise.race([Promise.all(requests()), turns]);
      expect(replies?.map((reply) => reply.statusCode)).toEqual([503, 503, 503, 503]);
    }, PATIENT);
  } finally {
    await (fault === "dead" ? member.start() : member.thaw());
  }

  await vi.waitFor(async () => expect((await one.call("GET", "/health")).statusCode).toBe(200), PATIENT);
  await vi.waitFor(async () => expect((await one.call("POST", "/v1/events", event)).json().new).toBe(1), PATIENT);
  await vi.waitFor(async () => expect((await one.call("GET", "/v1/analyses")).json().items).toHaveLength(1), PATIENT);
  expect(logs.join()).toContain("store_unavailable");
});
