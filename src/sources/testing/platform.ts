import { json } from "node:stream/consumers";
import { McpServer as OlderServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { listenOnLoopback } from "../../server/testing/fake-receiver.js";

export type Tools = Record<string, (values: Record<string, unknown>) => object>;
export type Platform = { url: string; state: "up" | "down" | "silent"; tokens: (string | undefined)[] };

const ABOUT = { name: "platform", version: "1" };
const inputSchema = z.looseObject({});
const asText = (value: object) => ({ content: [{ type: "text" as const, text: JSON.stringify(value) }] });

/** A real MCP server: on the first SDK, answering in text; or on the second, speaking only the 2026 revision. */
export async function platform(sdk: "older" | "current", tools: Tools): Promise<Platform> {
  const running: Platform = { url: "", state: "up", tokens: [] };
  const current = createMcpHandler(
    () => {
      const server = new McpServer(ABOUT);
      for (const [name, answer] of Object.entries(tools)) {
        server.registerTool(name, { inputSchema }, (values) => ({
          content: [],
          structuredContent: { result: answer(values) },
        }));
      }
      return server;
    },
    { legacy: "reject" },
  );
  running.url = await listenOnLoopback(async (request, response) => {
    running.tokens.push(request.headers.authorization);
    if (running.state === "silent") return;
    if (running.state === "down") return void request.socket.destroy();
    if (request.method !== "POST") return void response.writeHead(405).end();
    const parsedBody = await json(request);
    if (sdk === "current") {
      const asked = new Request(running.url, { method: "POST", headers: request.headers as Record<string, string> });
      const answer = await current.fetch(asked, { parsedBody });
      return void response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    }
    const server = new OlderServer(ABOUT);
    for (const [name, answer] of Object.entries(tools)) {
      server.registerTool(name, { inputSchema }, (values) => asText(answer(values)));
    }
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, parsedBody);
  });
  return running;
}
