import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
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

async function listTools({ definitions }: Sababu): Promise<{ tools: ListedTool[] }> {
  const types = ` Types: ${(await definitions.types()).map(({ type }) => type).join(", ")}.`;
  const described = (tool: (typeof LISTED)[number]): ListedTool =>
    TOOLS[tool.name]?.names_types ? { ...tool, description: tool.description + types } : tool;
  return { tools: LISTED.map(described) };
}

async function resultOf(answer: Promise<object>, log: FastifyBaseLogger): Promise<CallToolResult> {
  try {
    const result = await answer;
    return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } };
  } catch (error) {
    const ours = error instanceof SababuError;
    if (!ours) log.error({ error: loggable(error) }, "tool failed");
    const text = ours ? `${error.message} [${error.code}]` : "Something went wrong. The server's log has it.";
    return { isError: true, content: [{ type: "text", text }] };
  }
}

/**
 * Serves one caller, for one HTTP request or one stdio connection. It sets its own handlers because the
 * list of tools is read afresh each time, and because converting schemas for every request would be slow.
 */
export function mcpServer(
  sababu: Sababu,
  caller: Caller,
  log: FastifyBaseLogger,
  underWay?: Set<Promise<unknown>>,
): Server {
  const server = new Server(
    { name: "sababu", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  function tracked<T>(answer: Promise<T>): Promise<T> {
    underWay?.add(answer);
    return answer.finally(() => underWay?.delete(answer));
  }

  server.setRequestHandler("tools/list", () => tracked(listTools(sababu)));
  server.setRequestHandler("tools/call", ({ params }) => {
    const tool = Object.hasOwn(TOOLS, params.name) ? TOOLS[params.name] : undefined;
    if (tool) return tracked(resultOf(tool.call(params.arguments, sababu, caller), log));
    const message = `No tool has that name. There are: ${Object.keys(TOOLS).join(", ")}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  });
  return server;
}
