import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { scratchDir } from "./scratch.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export type CliOptions = { cwd?: string; env?: Record<string, string | undefined>; input?: string };

/** This process's variables, without the machine's own settings, models and servers. */
export function blindEnvironment(cache: string): Record<string, string | undefined> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(SABABU|OLLAMA|OPENAI|ANTHROPIC|OPENROUTER|AI_GATEWAY|DAPR|APP_API)_/.test(name),
  );
  return { ...Object.fromEntries(inherited), SABABU_CACHE: cache };
}

/** Starts the built command. */
export function spawnCli(args: string[], options: CliOptions = {}): ChildProcessWithoutNullStreams {
  const cwd = options.cwd ?? scratchDir();
  return spawn(process.execPath, [MAIN, ...args], { cwd, env: { ...blindEnvironment(cwd), ...options.env } });
}

export async function runCli(args: string[], options: CliOptions = {}) {
  const child = spawnCli(args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout.setEncoding("utf8").toArray(),
    child.stderr.setEncoding("utf8").toArray(),
    once(child, "close"),
  ]);
  return { status: status as number | null, stdout: stdout.join(""), stderr: stderr.join("") };
}
