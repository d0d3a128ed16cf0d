import http, { type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import https from "node:https";
import { ModelFailure } from "./model-failure.js";

export type KeepAliveFetch = { fetch: typeof fetch; close(): void };

const LARGEST_REPLY_BYTES = 32 * 1024 * 1024;
// Under the five seconds after which many servers drop an idle connection.
const IDLE_MS = 4000;

/** The whole body is already in hand, and a web stream to read it back costs more than the rest of the call. */
class BufferedResponse extends Response {
  constructor(body: string, incoming: IncomingMessage) {
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
    super(null, { status: incoming.statusCode ?? 500, headers });
    Object.assign(this, { text: async () => body, json: async (): Promise<unknown> => JSON.parse(body) });
  }
}

/** A fetch for the client libraries that keeps connections open, bounds the reply, and follows no redirect. */
export function createKeepAliveFetch(): KeepAliveFetch {
  const options = { keepAlive: true, timeout: IDLE_MS };
  const agents = { "http:": new http.Agent(options), "https:": new https.Agent(options) };

  const send = (url: URL, init: RequestInit): Promise<Response> =>
    new Promise((resolve, reject) => {
      const { signal } = init;
      signal?.throwIfAborted();
      const secure = url.protocol === "https:";
      const given = init.headers ?? {};
      const request = (secure ? https : http).request(url, {
        method: init.method ?? "GET",
        headers:
          given instanceof Headers || Array.isArray(given) ? Object.fromEntries(given) : (given as OutgoingHttpHeaders),
        agent: agents[secure ? "https:" : "http:"],
      });
      // By hand, since the `signal` option watches the stream's end with a dozen listeners.
      const abort = (): void => void request.destroy(signal?.reason);
      signal?.addEventListener("abort", abort);
      request.on("close", () => signal?.removeEventListener("abort", abort));
      request.on("error", reject).on("response", (incoming) => {
        const chunks: Buffer[] = [];
        let size = 0;
        incoming.on("error", reject).on("data", (chunk: Buffer) => {
          size += chunk.length;
          if (size <= LARGEST_REPLY_BYTES) chunks.push(chunk);
          else request.destroy(new ModelFailure("reply", "the reply was too large"));
        });
        incoming.on("end", () => {
          try {
            resolve(new BufferedResponse(Buffer.concat(chunks).toString("utf8"), incoming));
          } catch (error) {
            reject(error);
          }
        });
      });
      request.end(typeof init.body === "string" ? init.body : undefined);
    });

  return {
    fetch: async (input, init) => send(new URL(String(input)), init ?? {}),
    close() {
      for (const agent of Object.values(agents)) agent.destroy();
    },
  };
}
