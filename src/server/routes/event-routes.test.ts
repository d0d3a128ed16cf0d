import { describe, expect, it, vi } from "vitest";
import { SababuError } from "../../domain/sababu-error.js";
import { poorQualityEvent } from "../testing/fixtures.js";
import { openTestServer } from "../testing/open-test-server.js";

const POOR = "collection.poor_quality_detected";
const FARMER = { factory_id: "default", farmer_id: "F1" };

async function besideDapr() {
  const server = await openTestServer({ env: { APP_API_TOKEN: "sidecar" } });
  const headers = { "dapr-api-token": "sidecar", "content-type": "application/cloudevents+json" };
  const deliver = async (topic: string, data: unknown): Promise<[number, string]> => {
    const wrapped = {
      specversion: "1.0",
      id: "dapr-1",
      type: "com.dapr.event.sent",
      topic,
      pubsubname: "pubsub",
      data,
    };
    const payload = typeof data === "string" ? data : JSON.stringify(wrapped);
    const reply = await server.api.inject({ method: "POST", url: `/dapr/events/${topic}`, headers, payload });
    return [reply.statusCode, reply.json().status];
  };
  return { ...server, headers, deliver };
}

describe("POST /v1/events", () => {
  it("has a critical event diagnosed at once, and the rest when their window is closed", async () => {
    const { sababu, call } = await openTestServer();
    const diagnosed = async (): Promise<string[]> =>
      (await sababu.store.analyses.list({})).items.flatMap((each) => each.source_events).sort();
    await call("service", "POST", "/v1/events", poorQualityEvent("calm"));
    await call("service", "POST", "/v1/events", poorQualityEvent("urgent", { farmer_id: "F2", priority: "critical" }));
    await sababu.engine.diagnoseDue({ close: "none" });
    expect(await diagnosed()).toEqual(["urgent"]);
    expect((await call("service", "POST", "/v1/jobs/aggregation/run")).json().result.diagnosed).toBe(1);
    expect(await diagnosed()).toEqual(["calm", "urgent"]);
  });

  it("takes every wrapping of one event as the same delivery", async () => {
    const { api, call, sababu, tokens } = await openTestServer();
    const { data, ...envelope } = poorQualityEvent("e1");
    const forms = [
      { ...envelope, data },
      { ...envelope, data: { payload: data } },
      { ...envelope, data_base64: Buffer.from(JSON.stringify(data)).toString("base64") },
      { ...(data as object), topic: POOR },
    ];
    for (const form of forms) expect((await call("service", "POST", "/v1/events", form)).statusCode).toBe(202);
    const headers = { authorization: `Bearer ${tokens.service}`, "ce-type": POOR, "ce-id": "e1" };
    const binary = await api.inject({ method: "POST", url: "/v1/events", headers, payload: data as object });
    expect(binary.json()).toEqual({ status: "stored", new: 0, changed: 0, unchanged: 1 });
    expect(await sababu.store.season.deliveriesOf(FARMER)).toHaveLength(1);
  });

  it("changes nothing when an event that has no time is sent again later", async () => {
    const { call, sababu } = await openTestServer();
    const event = { type: POOR, data: { doc_id: "doc-1", farmer_id: "F1", grade: "C", quality_score: 0.5 } };
    await call("service", "POST", "/v1/events", event);
    vi.spyOn(sababu.clock, "now").mockReturnValueOnce(new Date(Date.now() + 3_600_000));
    expect((await call("service", "POST", "/v1/events", event)).json()).toMatchObject({ unchanged: 1 });
  });

  it("keeps an invalid event as a dead letter, which can be mended and replayed", async () => {
    const { call, sababu } = await openTestServer();
    const refused = await call("service", "POST", "/v1/events", poorQualityEvent("e1", { farmer_id: null }));
    expect(refused.json()).toMatchObject({ status: 400, detail: expect.stringContaining("farmer") });
    await call("service", "POST", "/v1/events", { type: "weather.report", data: {} });
    const first = (await call("admin", "GET", "/v1/dead-letters?limit=1")).json();
    const second = (await call("admin", "GET", `/v1/dead-letters?limit=1&cursor=${first.next_cursor}`)).json();
    expect(second.next_cursor).toBeNull();
    const { id } = [...first.items, ...second.items].find((letter) => letter.event.id === "e1");
    expect((await call("admin", "POST", `/v1/dead-letters/${id}/replay`)).statusCode).toBe(400);
    const mended = await call("admin", "POST", `/v1/dead-letters/${id}/replay`, { event: poorQualityEvent("e1") });
    expect(mended.json()).toEqual({ id, status: "stored" });
    expect(await sababu.store.season.deliveriesOf(FARMER)).toHaveLength(1);
    expect((await sababu.service.deadLetters.list()).items).toMatchObject([{ event: { type: "weather.report" } }]);
  });
});

describe("Dapr", () => {
  it("is told of the three topics, and each reaches the store", async () => {
    const { api, headers, deliver, sababu } = await besideDapr();
    const subscriptions = (await api.inject({ url: "/dapr/subscribe", headers })).json();
    const topics = [POOR, "collection.quality_result.received", "collection.weather.updated"] as const;
    expect(subscriptions).toEqual(
      topics.map((topic) => ({
        pubsubname: "pubsub",
        topic,
        route: `/dapr/events/${topic}`,
        deadLetterTopic: "events.dlq",
      })),
    );
    const bag = {
      document_id: "doc-7",
      plantation_id: "F1",
      batch_timestamp: "2026-03-08T06:00:00Z",
      bag_summary: { total_weight_kg: 20, primary_percentage: 82, overall_grade: "A" },
    };
    const observations = { temp_min: 11, temp_max: 24, precipitation_mm: 41, humidity_avg: 80 };
    expect([
      await deliver(topics[0], { payload: poorQualityEvent("e1").data }),
      await deliver(topics[1], bag),
      await deliver(topics[2], { region_id: "Kericho", date: "2026-03-05", observations }),
    ]).toEqual(Array(3).fill([200, "SUCCESS"]));
    expect(await sababu.store.season.deliveriesOf(FARMER)).toMatchObject([
      { delivery_id: "doc-7", reported_poor: false },
      { delivery_id: "e1", reported_poor: true },
    ]);
    expect(await sababu.store.season.weather(["kericho"])).toMatchObject([{ date: "2026-03-05", rain_mm: 41 }]);
  });

  it("is told to drop a malformed event", async () => {
    const { deliver, sababu } = await besideDapr();
    for (const data of ["{not json", "", "[".repeat(100), { farmer_id: ["F1"], primary_percentage: "most" }]) {
      expect(await deliver(POOR, data)).toEqual([200, "DROP"]);
    }
    expect((await sababu.service.deadLetters.list()).items.length).toBeGreaterThan(1);
  });

  it("is never told of success unless the event is stored", async () => {
    const { deliver, sababu } = await besideDapr();
    const away = new SababuError("store_unavailable", "The store is away.", { kind: "unavailable" });
    vi.spyOn(sababu.engine, "importEvents").mockRejectedValueOnce(away);
    expect((await deliver(POOR, poorQualityEvent("e1").data))[0]).toBe(503);
    expect(await deliver(POOR, poorQualityEvent("e1").data)).toEqual([200, "SUCCESS"]);
  });

  it("has a job's tick noted at once, with or without a body, and run afterwards", async () => {
    const { api, headers, sababu } = await besideDapr();
    const tick = async (name: string): Promise<number> =>
      (await api.inject({ method: "POST", url: `/job/${name}`, headers })).statusCode;
    expect([await tick("triage-feedback-aggregator"), await tick("unheard-of")]).toEqual([200, 404]);
    expect(await sababu.service.jobs.runDue()).toMatchObject([{ name: "feedback", status: "done" }]);
  });
});

describe("a job with nothing pending", () => {
  it("gives no error and stores no analysis", async () => {
    const { call, sababu } = await openTestServer();
    for (const { name } of (await sababu.service.jobs.list()).filter(({ cron }) => cron !== null)) {
      expect((await call("service", "POST", `/v1/jobs/${name}/run`)).json(), name).toMatchObject({ status: "done" });
    }
    expect((await sababu.store.analyses.list({})).items).toEqual([]);
  });
});
