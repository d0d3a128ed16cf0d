import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { openSababu, type Sababu } from "../../src/app/open-sababu.js";
import type { Analysis } from "../../src/domain/analysis.js";
import type { Page } from "../../src/ports/analysis-store.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export type Home = { folder: string; token: string };
export type Reply = { status: number; body: string };

export type RunningService = {
  send(method: string, path: string, body?: object, headers?: Record<string, string>): Promise<Reply>;
  stop(signal: NodeJS.Signals): Promise<void>;
};

/** A scratch data folder with an admin key, removed afterwards. */
export async function withHome(
  use: (home: Home) => Promise<void>,
  fill?: (sababu: Sababu) => Promise<void>,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "sababu-bench-"));
  try {
    const sababu = await openSababu({ data: folder, env: { SABABU_CACHE: folder } });
    const { token } = await sababu.service.keys.create({ role: "admin", name: "benchmark" });
    await fill?.(sababu);
    await sababu.close();
    await use({ folder, token });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The built command as a process of its own, on loopback, with no model. */
export async function startService(
  { folder, token }: Home,
  variables: Record<string, string> = {},
): Promise<RunningService> {
  const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--data", folder], {
    cwd: folder,
    env: { SABABU_CACHE: folder, ...variables },
    stdio: ["ignore", "pipe", "pipe"],
  });
  createInterface(child.stderr).on("line", (line) => line.startsWith('{"level":"info"') || console.error(line));
  const exited = once(child, "exit");
  let url: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    url = /^listening on (\S+)/.exec(line)?.[1];
    if (url) break;
  }
  if (!url) throw new Error("The service did not start. Build it first: npm run build");
  const agent = new Agent({ keepAlive: true, maxSockets: 256 });
  return {
    send: (method, path, body, more) =>
      new Promise((resolve, reject) => {
        const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...more };
        request(url + path, { method, headers, agent }, (response) => {
          text(response).then((read) => resolve({ status: response.statusCode ?? 0, body: read }), reject);
        })
          .on("error", reject)
          .end(body && JSON.stringify(body));
      }),
    async stop(signal) {
      child.kill(signal);
      await exited;
      agent.destroy();
    },
  };
}

/** Closes every window, and gives all the current diagnoses. */
export async function allDiagnoses(service: RunningService): Promise<Pick<Analysis, "id" | "source_events">[]> {
  const closed = await service.send("POST", "/v1/jobs/aggregation/run");
  if (closed.status !== 200) throw new Error(closed.body);
  const all: Pick<Analysis, "id" | "source_events">[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const query = new URLSearchParams({ scope: "deliveries", limit: "1000", ...(cursor && { cursor }) });
    const page: Page<Analysis> = JSON.parse((await service.send("GET", `/v1/analyses?${query}`)).body);
    all.push(...page.items.map(({ id, source_events }) => ({ id, source_events })));
    cursor = page.next_cursor;
  }
  return all;
}
