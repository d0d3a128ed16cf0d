import { type DestinationStream, type Logger, pino } from "pino";
import { SababuError } from "../domain/sababu-error.js";

export type LoggedError = { name: string; code: string | null; message?: string; at: string[] };

// These speak only of files and hosts.
const SAFE_TO_QUOTE = /^(store_(busy|closed|full|unavailable)|destination_|source_|webhook_)/;

/** An error without its message, which may quote a farmer's name or a token. */
export function loggable(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { name: typeof error, code: null, at: [] };
  const code = "code" in error && typeof error.code === "string" ? error.code : null;
  const frames = error instanceof SababuError ? "" : (error.stack ?? "").replace(error.message, "");
  const message = error instanceof SababuError && SAFE_TO_QUOTE.test(error.code) ? error.message : undefined;
  return { name: error.name, code, message, at: (frames.match(/(?<=^ {4}at ).*/gm) ?? []).slice(0, 8) };
}

/** JSON lines. Requests appear by their route's pattern, never by URL, headers or body. */
export function openLog(level: string, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: {
        err: loggable,
        req: (request: { method?: string }) => ({ method: request.method }),
        res: (reply: { statusCode?: number }) => ({ status: reply.statusCode }),
      },
    },
    destination,
  );
}
