import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { SababuOptions } from "../app/open-sababu.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { startServer } from "./start-server.js";
import { fakeReceiver } from "./testing/fake-receiver.js";
import { poorQualityEvent } from "./testing/fixtures.js";

const PATIENT = { timeout: 60_000 };

async function started(options: SababuOptions = {}) {
  const sababu = await openTestSababu(options);
  const server = await startServer(sababu, { port: 0, logTo: { write: () => {} } });
  onTestFinished(server.close);
  return { sababu, ...server, headers: { authorization: `Bearer ${server.firstKey?.token}` } };
}

describe("a running server", () => {
  it("diagnoses a critical event unasked, announces it, and counts it", async () => {
    const sidecar = await fakeReceiver();
    const { url, headers } = await started({ env: { DAPR_HTTP_ENDPOINT: sidecar.url } });
    const body = JSON.stringify(poorQualityEvent("e1", { priority: "critical" }));
    await fetch(`${url}/v1/events`, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body,
    });
    await vi.waitFor(() => expect(sidecar.heard).toHaveLength(1), PATIENT);
    expect(JSON.parse(sidecar.heard[0]?.body ?? "")).toMatchObject({
      type: "ai.diagnosis.complete",
      data: { source_events: ["e1"] },
    });
    const metrics = await (await fetch(`${url}/metrics`, { headers })).text();
    expect(metrics).toContain('sababu_events_total{outcome="stored"} 1');
    expect(metrics).toContain("sababu_store_up 1");
    expect(metrics).toContain("sababu_diagnoses_total 1");
    expect(metrics).toContain('method="POST",route="/v1/events",status="202"');
  });

  it("makes a key on the first start only", async () => {
    const first = await started();
    expect(first.firstKey?.link).toContain(first.url);
    expect((await started({ data: first.sababu.dataDir })).firstKey).toBeNull();
  });

  it("gives Dapr six-field schedules in the zone, on the alpha route of an older sidecar", async () => {
    const sidecar = await fakeReceiver(({ url }) => ({ status: url.startsWith("/v1.0-alpha1/") ? 204 : 404 }));
    await started({ config: { service: { jobs: { scheduler: "dapr" }, dapr: { url: sidecar.url } } } });
    const told = (name: string): unknown =>
      JSON.parse(sidecar.heard.find(({ url }) => url === `/v1.0-alpha1/jobs/${name}`)?.body ?? "null");
    await vi.waitFor(() => expect(told("housekeeping")).not.toBeNull(), PATIENT);
    const schedules = {
      aggregation: "0 0 2 * * *",
      weather: "0 0 6 * * *",
      trend: "0 0 0 * * 0",
      feedback: "0 0 2 * * 0",
    };
    for (const [name, cron] of Object.entries(schedules)) {
      expect(told(name)).toMatchObject({ schedule: `CRON_TZ=Africa/Nairobi ${cron}`, overwrite: true });
    }
  });

  it("takes a job away from Dapr when its schedule is gone", async () => {
    const sidecar = await fakeReceiver();
    const service = { poll_seconds: 0.05, jobs: { scheduler: "dapr" }, dapr: { url: sidecar.url } } as const;
    const { sababu } = await started({ config: { service } });
    const calls = () => sidecar.heard.filter(({ url }) => url === "/v1.0/jobs/trend").map(({ method }) => method);
    await vi.waitFor(() => expect(calls()).toEqual(["POST"]), PATIENT);
    await sababu.settings.save({ service: { jobs: { schedules: { trend: null } } } });
    await vi.waitFor(() => expect(calls()).toEqual(["POST", "DELETE"]), PATIENT);
  });

  it("refuses to start with a webhook that it cannot sign for", async () => {
    const config = { service: { events: { webhooks: [{ url: (await fakeReceiver()).url }] } } };
    await expect(started({ config })).rejects.toMatchObject({ code: "webhook_secret_missing" });
  });

  it("finishes a request that is under way when it is closed", async () => {
    const { api, url, headers, close, sababu } = await started();
    const body = JSON.stringify(poorQualityEvent("e1"));
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    const head = `Host: localhost\r\nAuthorization: ${headers.authorization}\r\nContent-Type: application/json`;
    socket.write(`POST /v1/events HTTP/1.1\r\n${head}\r\nContent-Length: ${body.length}\r\n\r\n`);
    await once(api.server, "request");
    const closed = close();
    socket.write(body);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 202/);
    await closed;
    expect(await sababu.store.season.delivery("default", "e1")).not.toBeNull();
  });

  it("names the cause when the headers are too large to parse", async () => {
    const { url } = await started();
    const reply = await fetch(`${url}/health?${"x".repeat(20_000)}`);
    expect(await reply.json()).toMatchObject({ status: 431, code: "headers_too_large" });
  });
});
