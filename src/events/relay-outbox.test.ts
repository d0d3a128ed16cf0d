import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { fakeReceiver } from "../server/testing/fake-receiver.js";
import { delivery, testClock } from "../server/testing/fixtures.js";
import { openTestSababu } from "../testing/open-test-sababu.js";

const KEY = Buffer.from("an invented signing key");

/** One finished diagnosis, with a sidecar and a webhook to announce it to. */
async function diagnosed(events: object = {}) {
  const [sidecar, webhook] = [await fakeReceiver(), await fakeReceiver()];
  const clock = testClock();
  const sababu = await openTestSababu({
    clock,
    env: {
      DAPR_HTTP_ENDPOINT: sidecar.url,
      DAPR_API_TOKEN: "to-dapr",
      SABABU_WEBHOOK_SECRET: `whsec_${KEY.toString("base64")}`,
    },
    config: { service: { events: { webhooks: [{ url: `${webhook.url}/hook` }], ...events } } },
  });
  await sababu.service.receive("deliveries", delivery());
  await sababu.service.jobs.run("aggregation");
  const [analysis] = (await sababu.store.analyses.list({})).items;
  return { sababu, clock, sidecar, webhook, analysis };
}

describe("the outbox", () => {
  it("sends a whole CloudEvent to Dapr and a signed one to a webhook, once", async () => {
    const { sababu, sidecar, webhook, analysis } = await diagnosed({
      topics: { diagnosis_complete: "leaf.diagnosed" },
    });
    await sababu.service.relay();
    await sababu.service.relay();
    const headers = { "content-type": "application/cloudevents+json", "dapr-api-token": "to-dapr" };
    expect(sidecar.heard).toMatchObject([{ url: "/v1.0/publish/pubsub/leaf.diagnosed", headers }]);
    expect(webhook.heard).toHaveLength(1);
    for (const { body, headers } of webhook.heard) {
      const signed = `${analysis?.id}.${headers["webhook-timestamp"]}.${body}`;
      expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", KEY).update(signed).digest("base64")}`);
      expect(JSON.parse(body)).toMatchObject({
        id: analysis?.id,
        type: "leaf.diagnosed",
        data: { farmer_id: "F1", source_events: ["D1"], primary_diagnosis: analysis?.diagnosis },
      });
    }
  });

  it("waits and tries again under the same id, without repeating it to those who have it", async () => {
    const { sababu, clock, sidecar, webhook } = await diagnosed();
    webhook.answer = () => ({ status: 500 });
    expect(await sababu.service.relay()).toMatchObject({ sent: 0, failed: 1 });
    expect(await sababu.service.relay()).toMatchObject({ sent: 0, failed: 0 });
    webhook.answer = () => ({ status: 200 });
    clock.advance(2);
    expect(await sababu.service.relay()).toMatchObject({ sent: 1 });
    expect([sidecar.heard.length, webhook.heard.length]).toEqual([1, 2]);
    expect(webhook.heard[1]?.body).toBe(webhook.heard[0]?.body);
  });

  it("follows no redirect, and keeps what it gives up on as a dead letter", async () => {
    const { sababu, webhook } = await diagnosed({ publish_attempts: 1 });
    const elsewhere = await fakeReceiver();
    webhook.answer = () => ({ status: 307, headers: { location: elsewhere.url } });
    await sababu.service.relay();
    const { items } = await sababu.service.deadLetters.list();
    expect(items).toMatchObject([{ direction: "outgoing", reason: expect.stringContaining("307") }]);
    webhook.answer = () => ({ status: 200 });
    await sababu.service.deadLetters.replay(items[0]?.id ?? "");
    expect(await sababu.service.relay()).toMatchObject({ sent: 1 });
    expect(elsewhere.heard).toEqual([]);
  });
});
