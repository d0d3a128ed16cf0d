import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** A server on loopback that stops when the test ends, or sooner. */
export async function listen(listener: RequestListener): Promise<{ url: string; stop(): void }> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = (): void => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

export type FakeHub = {
  url: string;
  /** The Range header of each download, or null. */
  downloads: (string | null)[];
  /** What goes wrong with the next downloads, in order. */
  faults: ("cut" | "corrupt" | "ignore_range")[];
  /** Whether any request to the file store carried a token. */
  leakedToken: boolean;
};

/** Like the real hub, it states a file's size and hash on a redirect to another host. */
export async function fakeHub(files: Record<string, Buffer>): Promise<FakeHub> {
  const hub: FakeHub = { url: "", downloads: [], faults: [], leakedToken: false };
  const fileStore = await listen(({ url = "", headers }, response) => {
    const fault = hub.faults.shift();
    hub.downloads.push(headers.range ?? null);
    hub.leakedToken ||= headers.authorization !== undefined;
    const from = fault === "ignore_range" ? 0 : Number(headers.range?.match(/\d+/)?.[0] ?? 0);
    const body = Buffer.from(files[url.slice(1)]?.subarray(from) ?? []);
    if (fault === "corrupt") body.fill(0, 0, 4);
    response.writeHead(from > 0 ? 206 : 200).end(fault === "cut" ? body.subarray(0, 100) : body);
  });
  const front = await listen(({ url = "" }, response) => {
    const name = url.split("/resolve/main/")[1] ?? "";
    const file = files[name];
    if (file === undefined) return void response.writeHead(404).end();
    const digest = createHash("sha256").update(file).digest("hex");
    response
      .writeHead(302, {
        location: `${fileStore.url}/${name}`,
        "x-linked-size": file.length,
        "x-linked-etag": `"${digest}"`,
      })
      .end();
  });
  return Object.assign(hub, { url: front.url });
}
