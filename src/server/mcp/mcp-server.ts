import { type Tool as ListedTool, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import type { FastifyBaseLogger } from "fastify";
import { z } from "zod";
import type { Sababu } from "../../app/open-sababu.js";
import { VERSION } from "../../config/version.js";
import type { Caller } from "../../domain/caller.js";
import { SababuError } from "../../domain/sababu-error.js";
import { loggable } from "../log.js";
import { TOOLS } from "./tools.js";

const INSTRUCTIONS =
  "Sababu says why a tea farmer's leaf was poor, with evidence and a confidence. It gives no advice. " +
  "A status other than diagnosed means that no cause was established. A cause whose extent is a collection " +
  "point or a region is not one farmer's doing. An agronomist's feedback on a record may overrule it.";
const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** Without a dialect: clients differ in which they know, and these schemas read the same in all of them. */
function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): ListedTool["inputSchema"] {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, { io });
  return converted as ListedTool["inputSchema"];
}

const LISTED = Object.entries(TOOLS).map(([name, { title, description, input, output }]) => ({
  name,
  title,
  description,
  inputSchema: jsonSchemaOf(input, "input"),
  outputSchema: jsonSchemaOf(output, "output"),
  annotations: READ_ONLY,
}));

/**
 * Serves one caller, for one HTTP request or one stdio connection. It sets its own handlers because the
 * list of tools is read afresh each time, and because converting schemas for every request would be slow.
 */
export function mcpServer(sababu: Sababu, caller: Caller, log: FastifyBaseLogger): Server {
  const server = new Server(
    { name: "sababu", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler("tools/list", async () => {
    const types = ` Types: ${(await sababu.definitions.types()).map(({ type }) => type).join(", ")}.`;
    const tools = LISTED.map((tool) => ({
      ...tool,
      description: tool.description + (TOOLS[tool.name]?.names_types ? types : ""),
    }));
    return { tools };
  });

  server.setRequestHandler("tools/call", async ({ params }) => {
    const tool = Object.hasOwn(TOOLS, params.name) ? TOOLS[params.name] : undefined;
    if (!tool) {
      const message = `No tool has that name. There are: ${Object.keys(TOOLS).join(", ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    try {
      const result = await tool.call(params.arguments, sababu, caller);
      return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } };
    } catch (error) {
      const ours = error instanceof SababuError;
      if (!ours) log.error({ tool: params.name, error: loggable(error) }, "tool failed");
      const text = ours ? `${error.message} [${error.code}]` : "Something went wrong. The server's log has it.";
      return { isError: true, content: [{ type: "text", text }] };
    }
  });
  return server;
}
