import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runCli } from "../../testing/run-cli.js";
import { scratchDir, scratchFile } from "../../testing/scratch.js";

const example = (name: string) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

test("the demo says that it is simulated, and leaves only its report behind", async () => {
  const cwd = scratchDir();
  const { status, stdout } = await runCli(["demo", "--report", "report.html"], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^This season is simulated/);
  expect(stdout).toContain("Accuracy in the field is unmeasured");
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toMatch(/simulated/i);
  expect(readdirSync(cwd)).toEqual(["report.html"]);
});

test("a diagnosed season can be evaluated, and gives a lag and trends, but takes no demo", async () => {
  const cwd = scratchDir();
  const json = async (...args: string[]) => JSON.parse((await runCli([...args, "--format", "json"], { cwd })).stdout);
  const diagnoses = await json("diagnose", example("deliveries.csv"), "--weather", example("weather.csv"));

  const [first, second] = diagnoses.filter((each) => each.diagnosis?.category === "technique");
  const sheet = `Ticket No.,Cause\n${first.source_events[0]},plucking\n${second.source_events[0]},rain\nT9999,soil\n`;
  expect(await json("evaluate", scratchFile("causes.csv", sheet))).toMatchObject({
    accuracy: { cases: 2, right: 1 },
    confusion: { technique: { technique: 1 }, weather: { technique: 1 } },
    weather_blamed_on_farmer: { cases: 1, right: 1 },
    not_diagnosed: 1,
  });

  const lag = await json("lag", "--adopt");
  expect(Math.max(...lag.lags.map((each) => each.weight))).toBe(1);
  const trends = await json("analyse", "trends");
  expect(new Set(trends.map((each) => `${each.type} ${each.scope}`))).toEqual(new Set(["trend_analysis farmer"]));

  const demo = await runCli(["demo", "--data", "sababu-data"], { cwd });
  expect([demo.status, demo.stderr]).toEqual([2, expect.stringContaining("demo_store_in_use")]);
});

test("a sheet that holds its own causes is evaluated apart", async () => {
  const cwd = scratchDir();
  const sheet = scratchFile(
    "all.csv",
    "farmer_id,date,primary_percentage,coarse_percentage,cause\n1,2024-03-25,45,50,technique\n",
  );
  const { stdout } = await runCli(["evaluate", "--weather", `Upper Ridge=${example("weather.csv")}`, sheet], { cwd });
  expect(stdout).toContain("With so few cases");
  expect(existsSync(join(cwd, "sababu-data"))).toBe(false);
});
