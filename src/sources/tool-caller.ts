import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import type { Config } from "../config/config-schema.js";
import type { SourceKind } from "../config/service-settings.js";
import { VERSION } from "../config/version.js";
import { isObject } from "../domain/json.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Clock } from "../ports/clock.js";
import { limited, sourceFailed } from "./download.js";

export type ToolCaller = {
  /** What the tool configured for that kind says about an id. Its errors never quote the server. */
  call(kind: SourceKind, id: string, signal?: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
};

type Parts = { config: Config; env: Readonly<Record<string, string | undefined>>; clock: Clock };

const WRAPPERS = ["result", "data", "document", "farmer", "region"];

function unwrapped(value: unknown): unknown {
  if (typeof value === "string") return unwrapped(JSON.parse(value));
  if (!isObject(value)) return value;
  const [name = "", ...others] = Object.keys(value);
  return others.length === 0 && WRAPPERS.includes(name) ? unwrapped(value[name]) : value;
}

function payloadOf({ structuredContent, content }: CallToolResult): unknown {
  const image = content.find((block) => block.type === "image");
  if (image) return { image_base64: image.data };
  return unwrapped(structuredContent ?? content.find((block) => block.type === "text")?.text);
}

/** One connection to each configured MCP server, made when first needed and again after it breaks. */
export function toolCaller({ config, env, clock }: Parts): ToolCaller {
  const clients = new Map<string, Promise<Client>>();
  const restsUntil = new Map<string, number>();

  async function connect(name: string): Promise<Client> {
    const { servers, reply_bytes, timeout_seconds } = config.service.sources;
    const server = servers[name];
    if (!server) throw sourceFailed(`The source ${name} is not configured.`);
    const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    const timeout = timeout_seconds * 1000;
    const client = new Client(
      { name: "sababu", version: VERSION },
      { versionNegotiation: { mode: "auto", probe: { timeoutMs: timeout } } },
    );
    if ("url" in server) {
      const token = server.token_variable && env[server.token_variable];
      const transport = new StreamableHTTPClientTransport(new URL(server.url), {
        requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
        fetch: async (url, init) => limited(await fetch(url, { ...init, redirect: "error" }), reply_bytes),
      });
      await client.connect(transport, { timeout });
    } else {
      const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
      const passed = Object.fromEntries(server.variables.map((variable) => [variable, env[variable] ?? ""]));
      const { command, args } = server;
      await client.connect(new StdioClientTransport({ command, args, env: passed, stderr: "ignore" }), { timeout });
    }
    return client;
  }

  async function hangUp(name: string, connection: Promise<Client>): Promise<void> {
    if (clients.get(name) === connection) clients.delete(name);
    await connection.then((client) => client.close()).catch(() => {});
  }

  async function ask(
    server: string,
    request: { name: string; arguments: Record<string, unknown> },
    signal?: AbortSignal,
  ): Promise<CallToolResult> {
    const { timeout_seconds, rest_seconds } = config.service.sources;
    if ((restsUntil.get(server) ?? 0) > clock.now().getTime()) throw sourceFailed(`${server} timed out just now.`);
    const { ProtocolError, SdkError, SdkErrorCode } = await import("@modelcontextprotocol/client");
    const existing = clients.get(server);
    const connection = existing ?? connect(server);
    clients.set(server, connection);
    let client: Client | undefined;
    try {
      client = await connection;
      return await client.callTool(request, { timeout: timeout_seconds * 1000, signal });
    } catch (cause) {
      signal?.throwIfAborted();
      if (client && cause instanceof ProtocolError) throw sourceFailed(`${server} refused ${request.name}.`, cause);
      await hangUp(server, connection);
      if (cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout) {
        // Otherwise every diagnosis in the queue would wait out the same silence.
        restsUntil.set(server, clock.now().getTime() + rest_seconds * 1000);
        throw sourceFailed(`${server} did not answer within ${timeout_seconds} s.`, cause);
      }
      // A server that restarted has forgotten the session.
      if (existing && client) return ask(server, request, signal);
      throw sourceFailed(`${server} cannot be reached.`, cause);
    }
  }

  return {
    async call(kind, id, signal) {
      const { [kind]: source, weather_days } = config.service.sources;
      if (!source)
        throw new SababuError(
          "source_not_configured",
          `No MCP server is set to fetch ${kind} from. Name one at service.sources.${kind}.`,
        );
      const values = { [source.argument]: id, ...(kind === "weather" && { days: weather_days }) };
      const result = await ask(source.server, { name: source.tool, arguments: values }, signal);
      if (result.isError) throw sourceFailed(`${source.server} answered ${source.tool} with an error.`);
      try {
        return payloadOf(result);
      } catch {
        throw sourceFailed(`${source.server} answered ${source.tool} with something other than JSON.`);
      }
    },
    async close() {
      await Promise.all([...clients].map(([name, connection]) => hangUp(name, connection)));
    },
  };
}
