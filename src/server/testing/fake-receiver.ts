import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Heard = { method: string; url: string; headers: IncomingHttpHeaders; body: string };
export type Answer = { status: number; headers?: Record<string, string>; body?: string | Uint8Array };
export type FakeReceiver = { url: string; heard: Heard[]; answer: (request: Heard) => Answer };

/** A server on loopback for the length of the test. Gives its address. */
export async function listenOnLoopback(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Stands in for a webhook, a sidecar or a file host, and remembers what it was sent. */
export async function fakeReceiver(answer: FakeReceiver["answer"] = () => ({ status: 204 })): Promise<FakeReceiver> {
  const receiver: FakeReceiver = { url: "", heard: [], answer };
  receiver.url = await listenOnLoopback(async (request, response) => {
    const heard = {
      method: request.method ?? "",
      url: request.url ?? "",
      headers: request.headers,
      body: await text(request),
    };
    receiver.heard.push(heard);
    const { status, headers, body } = receiver.answer(heard);
    response.writeHead(status, headers).end(body);
  });
  return receiver;
}
