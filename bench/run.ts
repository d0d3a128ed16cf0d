// Runs the named benchmarks one after another, by default the three that have peers. Flags are passed on to each.
import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const given = process.argv.slice(2);
const flags = given.filter((word) => word.startsWith("-"));
const named = given.filter((word) => !word.startsWith("-"));

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : ["start-up", "bulk", "suggest"]) {
  console.log(`\n== ${name}`);
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, script, ...flags], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
