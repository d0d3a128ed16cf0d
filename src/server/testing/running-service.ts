import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { openSababu, type Sababu } from "../../app/open-sababu.js";
import type { ConfigInput } from "../../config/config-schema.js";
import type { Analysis } from "../../domain/analysis.js";
import type { Page } from "../../ports/analysis-store.js";

const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));

export type Home = { folder: string; token: string; env: Record<string, string> };
export type Reply = { status: number; body: string };
export type SendOptions = { headers?: Record<string, string>; signal?: AbortSignal };
export type Diagnosed = Pick<Analysis, "id" | "source_events" | "supersedes">;

export type RunningService = {
  send(method: string, path: string, body?: object, options?: SendOptions): Promise<Reply>;
  /** The value of a metric, named with its labels. */
  metric(name: string): Promise<number>;
  /** What it has logged above `info`. */
  complaints: string[];
  pause(): void;
  resume(): void;
  stop(signal: NodeJS.Signals): Promise<void>;
};

export type HomeOptions = { config?: ConfigInput; env?: Record<string, string>; fill?(sababu: Sababu): Promise<void> };

/** A scratch folder with a configuration, and a store with an admin key. The folder is removed afterwards. */
export async function withHome<T>({ config = {}, fill, ...given }: HomeOptions, use: (home: Home) => Promise<T>) {
  const folder = await mkdtemp(join(tmpdir(), "sababu-service-"));
  const env = { SABABU_CACHE: folder, ...given.env };
  try {
    await writeFile(join(folder, "sababu.yaml"), JSON.stringify(config));
    const sababu = await openSababu({ data: folder, env, config });
    const { token } = await sababu.service.keys.create({ role: "admin", name: "benchmark" });
    await Promise.resolve(fill?.(sababu)).finally(sababu.close);
    return await use({ folder, token, env });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The built command as a process of its own, on loopback, with no variables but those given. */
export async function startService(home: Home, variables: Record<string, string> = {}): Promise<RunningService> {
  const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--data", home.folder], {
    cwd: home.folder,
    env: { ...home.env, ...variables },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const leaveNone = (): void => void child.kill("SIGKILL");
  process.once("exit", leaveNone);
  const ended = once(child, "close").finally(() => process.off("exit", leaveNone));
  const complaints: string[] = [];
  createInterface(child.stderr).on("line", (line) => line.startsWith('{"level":"info"') || complaints.push(line));
  let url: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    url = /^listening on (\S+)/.exec(line)?.[1];
    if (url) break;
  }
  child.stdout.resume();
  if (!url) await ended.then(() => Promise.reject(new Error(`The service did not start:\n${complaints.join("\n")}`)));

  const agent = new Agent({ keepAlive: true, maxSockets: 256 });
  const send: RunningService["send"] = (method, path, body, { signal, ...more } = {}) =>
    new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${home.token}`, "content-type": "application/json", ...more.headers };
      request(url + path, { method, headers, agent, signal }, (response) => {
        text(response).then((read) => resolve({ status: response.statusCode ?? 0, body: read }), reject);
      })
        .on("error", reject)
        .end(body && JSON.stringify(body));
    });
  return {
    send,
    metric: async (name) => Number.parseFloat((await send("GET", "/metrics")).body.split(`\n${name} `)[1] ?? ""),
    complaints,
    pause: () => void child.kill("SIGSTOP"),
    resume: () => void child.kill("SIGCONT"),
    async stop(signal) {
      child.kill(signal);
      await ended;
      agent.destroy();
    },
  };
}

/** Closes every window, and gives all the current diagnoses. */
export async function allDiagnoses(service: RunningService): Promise<Diagnosed[]> {
  const closed = await service.send("POST", "/v1/jobs/aggregation/run");
  if (closed.status !== 200) throw new Error(closed.body);
  const all: Diagnosed[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const query = new URLSearchParams({ scope: "deliveries", limit: "1000", ...(cursor && { cursor }) });
    const page: Page<Analysis> = JSON.parse((await service.send("GET", `/v1/analyses?${query}`)).body);
    all.push(...page.items.map(({ id, source_events, supersedes }) => ({ id, source_events, supersedes })));
    cursor = page.next_cursor;
  }
  return all;
}
