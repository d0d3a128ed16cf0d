import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Sababu } from "../../app/open-sababu.js";
import type { Caller } from "../../domain/caller.js";
import { loggable, openLog } from "../log.js";
import { mcpServer } from "./mcp-server.js";

/** Whoever can start the command can read the data folder anyway, so there is no token. Ends with its input. */
export async function serveMcpOnStdio(sababu: Sababu, factory_id: string | null, signal: AbortSignal): Promise<void> {
  const caller: Caller = { name: "mcp", role: "service", factory_id, site: null };
  const log = openLog(sababu.config.service.log_level);
  const connection = serveStdio(() => mcpServer(sababu, caller, log), {
    onerror: (error) => log.warn({ error: loggable(error) }, "message refused"),
  });
  await Promise.race([once(process.stdin, "end"), once(signal, "abort")]);
  await connection.close();
}
