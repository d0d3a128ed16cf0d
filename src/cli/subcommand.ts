import { type Command, Option } from "commander";
import type { Environment } from "../app/foundation.js";
import type { Sababu } from "../app/open-sababu.js";
import type { Progress } from "../ports/progress.js";

export const FORMATS = ["table", "json", "jsonl", "csv"] as const;
export type Format = (typeof FORMATS)[number];

export type CommonOptions = { data?: string; config?: string; format: Format };

/** What a running command has to hand. The signal fires on Ctrl-C. */
export type Run = { sababu: Sababu; progress: Progress; signal: AbortSignal };

/** Adds a command that takes the options common to all. */
export function subcommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option("--data <dir>", "the data folder (default: SABABU_DATA, else ./sababu-data)")
    .option("--config <file>", "the configuration (default: ./sababu.yaml where it exists)")
    .addOption(new Option("--format <format>", "how results are printed").choices(FORMATS).default("table"));
}

export async function withSababu(
  options: CommonOptions & { env?: Environment },
  work: (run: Run) => Promise<void>,
): Promise<void> {
  const [{ openSababu }, { terminalProgress }] = await Promise.all([
    import("../app/open-sababu.js"),
    import("./terminal-progress.js"),
  ]);
  const sababu = await openSababu({ data: options.data, configFile: options.config, env: options.env });
  const progress = terminalProgress();
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await work({ sababu, progress, signal: interrupted.signal });
  } finally {
    progress.clear();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await sababu.close();
  }
}
