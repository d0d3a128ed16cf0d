import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import type { Analysis } from "../../domain/analysis.js";
import { runCli, spawnCli } from "../../testing/run-cli.js";
import { scratchDir, scratchFile } from "../../testing/scratch.js";

const HEADER = "delivery_id,farmer_id,delivered_at,region_id,primary_percentage\n";

/** Every 100th delivery is poor. */
function longSheet(rows: number): string {
  const line = (n: number): string => `D${n},F${n % 499},2024-03-${10 + (n % 19)},Ridge,${n % 100 === 0 ? 55 : 80}\n`;
  return scratchFile("long.csv", HEADER + Array.from({ length: rows }, (_, n) => line(n)).join(""));
}

async function diagnosedCount(args: string[]): Promise<number> {
  const { stdout } = await runCli([...args, "--format", "json"]);
  return (JSON.parse(stdout) as Analysis[]).flatMap((analysis) => analysis.source_events).length;
}

it("prints a summary or records, writes a report, keeps a bad row, and survives a backup", async () => {
  const sheet = scratchFile(
    "leaf.csv",
    `${HEADER}a,=1+1,2024-03-04,Ridge,55\nb,F2,never,Ridge,55\nc,F3,2024-03-04,Ridge,90\nd,F4,2024-03-04,Ridge,90\n`,
  );
  const rain = scratchFile("rain.csv", "date,rain_mm\n2024-03-01,60\n");
  const cwd = scratchDir();
  const first = await runCli(["diagnose", sheet, "--weather", `Ridge=${rain}`, "--report", "out.html"], { cwd });
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining("poor") });
  expect(first.stderr).toMatch(/leaf\.csv, line 3, column "delivered_at"/);
  expect(readFileSync(join(cwd, "out.html"), "utf8")).toContain("Ridge");
  expect((await runCli(["diagnose", sheet, "--format", "csv"], { cwd })).stdout).toContain(",'=1+1,");

  expect(await runCli(["backup", "copy.sqlite", "--data", "mistyped"], { cwd })).toMatchObject({ status: 2 });
  await runCli(["backup", "copy.sqlite"], { cwd });
  await runCli(["restore", "copy.sqlite", "--data", "restored"], { cwd });
  const refused = await runCli(["refused", "list", "--data", "restored", "--format", "json"], { cwd });
  expect(JSON.parse(refused.stdout)).toMatchObject([{ line: 3, cells: { farmer_id: "F2" } }]);
});

it.skipIf(process.platform === "win32")(
  "is completed by the next run after a full disk, and after Ctrl-C",
  async () => {
    const data = scratchDir();
    const args = ["diagnose", longSheet(12_000), "--data", data];
    const main = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
    // A limit on the size of files fails a write just as a full disk does.
    const limited = ["-c", 'ulimit -f 1600 && exec "$@"', "sh", process.execPath, main, ...args];
    const full = spawnSync("/bin/sh", limited, { encoding: "utf8", env: { SABABU_CACHE: data } });
    expect(full).toMatchObject({ status: 1, stderr: expect.stringMatching(/disk may be full.*\[store_full\]\n$/) });

    // The warning for this sheet's bad row shows that the work has begun.
    const early = scratchFile("farmers.csv", "farmer_id,name\nF1,A\n,B\n");
    const child = spawnCli([...args, "--farmers", early]);
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect((await once(child, "close"))[0]).toBe(130);

    const twoThreads = scratchFile("sababu.yaml", "engine: { second_thread_from_farmers: 1 }");
    expect(await diagnosedCount([...args, "--config", twoThreads])).toBe(120);
  },
);
