import { once } from "node:events";
import { createInterface } from "node:readline";
import { describe, expect, it, onTestFinished } from "vitest";
import { delivery } from "../../server/testing/fixtures.js";
import { sampleAnalysis } from "../../store/testing/sample-analysis.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { runCli, spawnCli } from "../../testing/run-cli.js";
import { scratchDir } from "../../testing/scratch.js";

describe("serve", () => {
  it("says how to get in, takes a key made meanwhile, can be backed up live, and stops cleanly", async () => {
    const [data, cwd] = [scratchDir(), scratchDir()];
    const server = spawnCli(["serve", "--port", "0", "--data", data]);
    onTestFinished(() => void server.kill());
    let printed = "";
    for await (const line of createInterface(server.stdout)) {
      printed += `${line}\n`;
      if (line.startsWith("listening")) break;
    }
    expect(printed).toMatch(/sab_\w+.*\nlistening on http:\/\/127\.0\.0\.1:\d+\n$/s);

    const made = await runCli([
      "keys",
      "create",
      "--role",
      "service",
      "--name",
      "scales",
      "--data",
      data,
      "--format",
      "json",
    ]);
    const { token } = JSON.parse(made.stdout);
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const url = `${printed.trim().split(" ").at(-1)}/v1/deliveries`;
    expect((await fetch(url, { method: "POST", headers, body: JSON.stringify(delivery()) })).status).toBe(202);

    expect((await runCli(["backup", "copy.sqlite", "--data", data], { cwd })).status).toBe(0);
    server.kill("SIGTERM");
    if (process.platform !== "win32") expect(await once(server, "exit")).toEqual([0, null]);
    expect((await runCli(["restore", "copy.sqlite", "--data", "restored"], { cwd })).status).toBe(0);
    const { service } = await openTestSababu({ data: `${cwd}/restored` });
    expect((await service.keys.verify(token))?.name).toBe("scales");
    expect((await service.jobs.run("aggregation")).result).toMatchObject({ diagnosed: 1 });
  });
});

describe("mcp", () => {
  it("answers everything that it was sent, with nothing else on its output, and ends with its input", async () => {
    const { store, dataDir } = await openTestSababu();
    await store.analyses.add([sampleAnalysis({ id: "a1" })]);
    const hello = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "test", version: "1" } };
    const call = { method: "tools/call", params: { name: "get_farmer_analyses", arguments: { farmer_id: "F1" } } };
    const messages = [
      { id: 0, method: "initialize", params: hello },
      { method: "notifications/initialized" },
      ...[1, 2, 3].map((id) => ({ id, ...call })),
      { id: 4, ...call, params: { ...call.params, name: "get_farmer_trend" } },
    ];
    const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    const { status, stdout } = await runCli(["mcp", "--data", dataDir], { input });
    const results = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).result);
    const found = { structuredContent: { items: [{ id: "a1" }] } };
    expect(results).toMatchObject([
      { protocolVersion: "2024-11-05" },
      found,
      found,
      found,
      { structuredContent: { farmer_id: "F1" } },
    ]);
    expect(status).toBe(0);
  });
});
