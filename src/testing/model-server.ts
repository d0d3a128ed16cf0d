import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import type { Json, JsonObject } from "../domain/json.js";

export type Received = {
  path: string;
  headers: IncomingHttpHeaders;
  body: JsonObject;
  text: string;
  closed: Promise<unknown>;
};

/** A string is a finished reply in the provider's own form. Null never answers. */
export type Scripted = string | null | { status?: number; headers?: Record<string, string>; body: Json };

export type ModelServer = {
  url: string;
  /** Every request but those that only list or describe models. */
  calls: Received[];
  listings: number;
  /** What Ollama's /api/tags lists. Null hangs up, as a server that is down would. */
  tags: Json[] | null;
  reply: (call: Received) => Scripted | Promise<Scripted>;
  close(): Promise<void>;
};

function finished(path: string, content: string): Json {
  if (path.endsWith("/api/chat")) {
    return {
      message: { role: "assistant", content },
      done: true,
      done_reason: "stop",
      prompt_eval_count: 300,
      eval_count: 12,
    };
  }
  if (path.endsWith("/messages")) {
    const blocks: Json[] = [
      { type: "thinking", thinking: "private" },
      { type: "text", text: content },
    ];
    return {
      content: blocks,
      stop_reason: "end_turn",
      usage: { input_tokens: 200, cache_read_input_tokens: 50, output_tokens: 10 },
    };
  }
  const usage = { prompt_tokens: 400, completion_tokens: 12, total_tokens: 412 };
  const choices = [{ index: 0, message: { role: "assistant", content, refusal: null }, finish_reason: "stop" }];
  return { id: "chatcmpl-1", object: "chat.completion", created: 1, model: "served/model-1", choices, usage };
}

/** Speaks for Ollama, OpenAI, OpenRouter and Anthropic on one loopback port. */
export async function startModelServer(
  reply: ModelServer["reply"] = () => "Request a mycotoxin test.",
): Promise<ModelServer> {
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const path = request.url ?? "";
    const send = (body: Json, status = 200, headers = {}): void => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(typeof body === "string" ? body : JSON.stringify(body));
    };
    if (request.method === "GET" || path === "/api/show") {
      fake.listings++;
      return fake.tags === null ? request.destroy() : send({ models: fake.tags, data: [{ id: "gpt-4o-mini" }] });
    }
    const call = {
      path,
      headers: request.headers,
      body: JSON.parse(text) as JsonObject,
      text,
      closed: once(response, "close"),
    };
    fake.calls.push(call);
    const scripted = await fake.reply(call);
    if (typeof scripted === "string") send(finished(path, scripted));
    else if (scripted !== null) send(scripted.body, scripted.status, scripted.headers);
  });
  server.keepAliveTimeout = 600_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const fake: ModelServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls: [],
    listings: 0,
    tags: [{ name: "llama3.2:3b" }, { name: "llava:latest", capabilities: ["completion", "vision"] }],
    reply,
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return fake;
}

/** Points every provider at the fake. */
export function variablesFor({ url }: Pick<ModelServer, "url">, models: string): Record<string, string> {
  const keys = {
    OPENAI_API_KEY: "sk-test-openai",
    ANTHROPIC_API_KEY: "sk-test-anthropic",
    OPENROUTER_API_KEY: "sk-test-router",
  };
  const urls = { OPENAI_BASE_URL: `${url}/v1`, OPENROUTER_BASE_URL: `${url}/api/v1`, ANTHROPIC_BASE_URL: url };
  return { SABABU_MODELS: models, OLLAMA_HOST: url, ...keys, ...urls };
}
