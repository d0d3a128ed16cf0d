import { onTestFinished } from "vitest";
import { startModelServer, variablesFor } from "./model-server.js";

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
  const server = await startModelServer(({ text }) => {
    prompts.push(text);
    return reply(text);
  });
  server.tags = null;
  onTestFinished(server.close);
  return { origin: server.url, prompts, env: variablesFor(server, "openai/gpt-4o-mini") };
}
