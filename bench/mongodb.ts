// A simulated season diagnosed on each store, then migrated: time and bytes. Then three writers on one audit chain.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Db, MongoClient } from "mongodb";
import { openSababu } from "../src/app/open-sababu.js";
import { startReplicaSet } from "../src/store/testing/replica-set.js";
import { writeSeason } from "./bulk-season.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const DELIVERIES = process.argv.includes("--quick") ? 20_000 : 100_000;
const AUDIT = { writers: 3, callersEach: 50, entriesEach: 40 };
const whole = (value: number): string => Math.round(value).toLocaleString("en");

const mongod = process.env.SABABU_TEST_MONGOD;
if (!mongod) throw new Error("Set SABABU_TEST_MONGOD to the path of mongod.");
const folder = mkdtempSync(join(tmpdir(), "sababu-bench-"));
const set = await startReplicaSet(mongod);
const client = new MongoClient(set.url("admin"));

async function timed(label: string, args: string[], url?: string): Promise<string> {
  const began = performance.now();
  const options = { cwd: folder, env: { SABABU_CACHE: folder, SABABU_MONGODB_URL: url }, maxBuffer: 2 ** 29 };
  const { stdout } = await promisify(execFile)(process.execPath, [MAIN, ...args, "--format", "jsonl"], options);
  console.log(`${label}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
  return stdout;
}

function verdicts(printed: string): string {
  const timeless = printed.replace(/"created_at":"[^"]*"|"workflow_duration_ms":[\d.]+/g, "");
  return createHash("sha256").update(timeless).digest("hex");
}

async function printSizes(database: Db, names: string[]): Promise<void> {
  await client.db("admin").command({ fsync: 1 });
  for (const name of names) {
    const stats = await database
      .collection(name)
      .aggregate([{ $collStats: { storageStats: {} } }])
      .next();
    const { count, size, storageSize, freeStorageSize, totalIndexSize } = stats?.storageStats ?? {};
    const [bytes, onDisk, indexes] = [size, storageSize - freeStorageSize, totalIndexSize].map((all) =>
      whole(all / count),
    );
    console.log(`${name}: ${whole(count)} documents; bytes each: ${bytes}, on disk ${onDisk}, in indexes ${indexes}`);
  }
}

async function appendTogether(url: string): Promise<void> {
  const open = () => openSababu({ data: folder, env: { SABABU_MONGODB_URL: url } });
  const writers = await Promise.all(Array.from({ length: AUDIT.writers }, open));
  const began = performance.now();
  const callers = writers.flatMap(({ gateway }) =>
    Array.from({ length: AUDIT.callersEach }, async () => {
      for (let entry = 0; entry < AUDIT.entriesEach; entry++) {
        await gateway.record("definition_removed", { user: "invented", type: "invented" });
      }
    }),
  );
  await Promise.all(callers);
  const rate = (callers.length * AUDIT.entriesEach) / ((performance.now() - began) / 1000);
  const chain = await writers[0]?.gateway.audit.verify();
  console.log(`Audit chain, ${AUDIT.writers} writers: ${whole(rate)} entries a second; verifies: ${chain?.ok}`);
  if (chain?.entries !== callers.length * AUDIT.entriesEach) process.exitCode = 1;
  for (const writer of writers) await writer.close();
}

try {
  const diagnose = ["diagnose", ...writeSeason(folder, DELIVERIES)];
  const embedded = await timed(`${whole(DELIVERIES)} deliveries diagnosed on SQLite`, diagnose);
  const same = verdicts(await timed("The same on MongoDB", diagnose, set.url("diagnosed"))) === verdicts(embedded);
  console.log(`The same diagnoses on both: ${same}`);
  if (!same) process.exitCode = 1;
  await timed("The embedded store migrated", ["migrate"], set.url("migrated"));
  await printSizes(client.db("diagnosed"), ["deliveries", "analyses", "summaries"]);
  await appendTogether(set.url("diagnosed"));
} finally {
  await client.close();
  await set.stop();
  rmSync(folder, { recursive: true, force: true });
}
