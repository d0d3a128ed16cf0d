import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type FakeModel = {
  /** The variables that make it Sababu's only model. */
  env: Record<string, string>;
  origin: string;
  /** The body of each request. */
  prompts: string[];
};

/** A cloud model on loopback, for tests of what is built on the gateway. When `reply` gives null, it never answers. */
export async function startFakeModel(reply: (prompt: string) => string | null): Promise<FakeModel> {
  const prompts: string[] = [];
  const server = createServer(async (request, response) => {
    if (!request.url?.endsWith("/chat/completions")) return void request.destroy();
    const prompt = (await request.setEncoding("utf8").toArray()).join("");
    prompts.push(prompt);
    const content = reply(prompt);
    if (content === null) return;
    const choices = [{ message: { role: "assistant", content }, finish_reason: "stop" }];
    const usage = { prompt_tokens: 300, completion_tokens: 12, total_tokens: 312 };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices, usage }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    prompts,
    env: { SABABU_MODELS: "openai/gpt-4o-mini", OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: "unused" },
  };
}
