import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnosed, RunningService } from "../running-service.js";

const TOKEN = "sidecar-secret";
const TOPIC = "collection.poor_quality_detected";
const ANSWER_WITHIN_MS = 3000;
const RETRY_MS = 100;

export type FakeDapr = {
  variables: Record<string, string>;
  /** The ids of the events that a replica has answered with SUCCESS. */
  acknowledged: Set<string>;
  /** Deliveries that got another answer, or none, and were made again. */
  redelivered: number;
  /** What the replicas have published, by the CloudEvent's id. */
  published: Map<string, Diagnosed>;
  /** Gives the event to one replica after another until one takes it. */
  deliver(event: { id: string }): Promise<void>;
  close(): void;
};

/** Plays the broker and every replica's sidecar. */
export async function startFakeDapr(replicas: RunningService[]): Promise<FakeDapr> {
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        const { id, data } = JSON.parse(body) as { id: string; data: Diagnosed };
        dapr.published.set(id, data);
        response.writeHead(204).end();
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const headers = { authorization: "", "dapr-api-token": TOKEN, "content-type": "application/cloudevents+json" };
  let turn = 0;

  const dapr: FakeDapr = {
    variables: { DAPR_HTTP_PORT: String((server.address() as AddressInfo).port), APP_API_TOKEN: TOKEN },
    acknowledged: new Set(),
    redelivered: 0,
    published: new Map(),
    async deliver(event) {
      for (let next = turn++; server.listening; next++) {
        const options = { headers, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
        const sent = replicas[next % replicas.length]?.send("POST", `/dapr/events/${TOPIC}`, event, options);
        const reply = await sent?.catch(() => null);
        if (reply?.body === '{"status":"SUCCESS"}') return void dapr.acknowledged.add(event.id);
        if (reply && reply.status !== 503) throw new Error(`An event was answered with ${reply.status} ${reply.body}`);
        dapr.redelivered++;
        await sleep(RETRY_MS);
      }
    },
    close: () => server.close().closeAllConnections(),
  };
  return dapr;
}
