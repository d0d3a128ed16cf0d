// Whether three replicas diagnose three times as fast as one, when a model takes 200 ms and MongoDB shares out the work.
import { parseArgs } from "node:util";
import { type Cluster, sackEvent, withCluster } from "../src/server/testing/cluster/cluster.js";
import { until } from "../src/server/testing/cluster/until.js";

// All of it shares one machine. At a concurrency that uses up its cores, the cores are what is measured.
const { values: flags } = parseArgs({
  options: { quick: { type: "boolean" }, concurrency: { type: "string", default: "1" } },
});
const mongod = process.env.SABABU_TEST_MONGOD ?? "mongod";
const MODEL_MS = 200;
const CONCURRENCY = Number(flags.concurrency);
const FARMERS_EACH = (flags.quick ? 20 : 60) * CONCURRENCY;
const WARM_UP_EACH = 8;
const SENT_AT_ONCE = 10;
const TARGET = 2.5;

const total = async ({ replicas }: Cluster, metric: string): Promise<number> =>
  (await Promise.all(replicas.map((replica) => replica.metric(metric)))).reduce((sum, each) => sum + each);

/** One poor sack from each farmer waits for the nightly job, which one replica is told to run. */
async function diagnosesPerSecond(cluster: Cluster): Promise<number> {
  const { dapr, replicas, model } = cluster;
  const [warmUp, counted] = [WARM_UP_EACH * replicas.length, FARMERS_EACH * replicas.length];
  const events = Array.from({ length: warmUp + counted }, (_, n) => sackEvent(n, n, false));
  while (events.length > 0) await Promise.all(events.splice(0, SENT_AT_ONCE).map(dapr.deliver));
  await replicas[0]?.send("POST", "/job/aggregation");

  await until("every replica is warm", () => dapr.published.size >= warmUp, 5);
  const [cpu, calls] = [await total(cluster, "process_cpu_seconds_total"), model.answered.length];
  const [began, done] = [performance.now(), dapr.published.size];
  await until("all are published", () => dapr.published.size >= warmUp + counted, 5);
  const diagnoses = dapr.published.size - done;
  const rate = (1000 * diagnoses) / (performance.now() - began);

  const cpuMs = (1000 * ((await total(cluster, "process_cpu_seconds_total")) - cpu)) / diagnoses;
  const megabytes = (await total(cluster, "process_resident_memory_bytes")) / replicas.length / 2 ** 20;
  const each = `${((model.answered.length - calls) / diagnoses).toFixed(1)} model calls and ${cpuMs.toFixed(0)} ms of CPU each`;
  console.log(
    `${replicas.length}: ${rate.toFixed(2)} diagnoses a second; ${each}; ${megabytes.toFixed(0)} MB a replica`,
  );
  return rate;
}

const config = { engine: { concurrency: CONCURRENCY }, service: { poll_seconds: 0.25 } };
const measure = (replicas: number): Promise<number> =>
  withCluster({ mongod, members: 1, replicas, modelMs: MODEL_MS, config }, diagnosesPerSecond);

console.log(
  `Replicas, each with a concurrency of ${CONCURRENCY}, on invented events, with a fake model of ${MODEL_MS} ms:`,
);
const [one, three] = [await measure(1), await measure(3)];
console.log(
  `ratio ${(three / one).toFixed(2)}; target: ${TARGET} or more, ${three / one >= TARGET ? "met" : "missed"}`,
);
