import type { FastifyRequest } from "fastify";
import type { Sababu } from "../../app/open-sababu.js";
import { SababuError } from "../../domain/sababu-error.js";
import type { Api } from "../api.js";
import { problem } from "../problems.js";
import { READERS } from "../schemas.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function mcpRoutes(api: Api, sababu: Sababu): void {
  /** A page on another site must not reach the tools through its visitor's browser. */
  async function checkOrigin({ headers: { origin } }: FastifyRequest): Promise<void> {
    if (origin === undefined) return;
    const allowed = sababu.config.service.mcp_origins.map((each) => new URL(each).origin);
    if (allowed.includes(origin) || (URL.canParse(origin) && LOOPBACK.includes(new URL(origin).hostname))) return;
    const message = "Pages from that origin may not call /mcp. Add it to service.mcp_origins.";
    throw new SababuError("origin_forbidden", message, { kind: "forbidden" });
  }

  const guarded = { config: { roles: READERS }, onRequest: checkOrigin };

  api.post("/mcp", { ...guarded, schema: { summary: "MCP over Streamable HTTP" } }, async (request, reply) => {
    if (request.body === undefined) throw new SababuError("body_malformed", "Send a JSON-RPC message as the body.");
    const { answerMcp } = await import("../mcp/answer-http.js");
    const response = await answerMcp(sababu, request);
    reply.code(response.status).headers(Object.fromEntries(response.headers));
    return reply.send(response.body ? await response.text() : undefined);
  });

  api.route({
    ...guarded,
    method: ["GET", "DELETE"],
    url: "/mcp",
    schema: { hide: true },
    handler: (_request, reply) =>
      reply
        .code(405)
        .header("allow", "POST")
        .type("application/problem+json")
        .send(problem(405, "method_not_allowed", "This server keeps no sessions or streams. POST each message.")),
  });
}
