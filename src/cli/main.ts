#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { printable } from "./printable.js";
import { buildProgram } from "./program.js";

const CALLERS_FAULT = new Set(["invalid", "not_found", "too_large"]);

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Error && error.name === "AbortError") {
    process.stderr.write("Stopped. What was stored is kept; run the same command again to finish.\n");
    return 130;
  }
  const code = error instanceof SababuError ? ` [${error.code}]` : "";
  process.stderr.write(`sababu: ${messageOf(error).split("\n").map(printable).join("\n")}${code}\n`);
  if (process.env.SABABU_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return error instanceof SababuError && CALLERS_FAULT.has(error.kind) ? 2 : 1;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  process.exit(error.code === "EPIPE" ? 0 : exitStatusOf(error));
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  process.exitCode = exitStatusOf(error);
}
