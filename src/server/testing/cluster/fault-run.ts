import { setTimeout as sleep } from "node:timers/promises";
import { openSababu } from "../../../app/open-sababu.js";
import type { ConfigInput } from "../../../config/config-schema.js";
import { seededRandom } from "../../../domain/random.js";
import { account } from "../load.js";
import { allDiagnoses } from "../running-service.js";
import { type Cluster, sackEvent, withCluster } from "./cluster.js";
import { FAULTS } from "./faults.js";
import { until } from "./until.js";
import { watchRepeats } from "./watch-repeats.js";

type Wrong =
  "lost" | "doubled" | "no_verdict" | "repeated_calls" | "unpublished" | "published_unstored" | "broken_chain";

export type FaultReport = {
  acknowledged: number;
  redelivered: number;
  diagnoses: number;
  model_calls: number;
  /** Allowed: their replies were on the way when the fault came. */
  repeated_in_flight: number;
  audit_entries: number;
  /** Every one must be 0. */
  wrong: Record<Wrong, number>;
};

export type FaultOptions = { mongod: string; rounds: number; onFault?(name: string): void };

const CONFIG: ConfigInput = {
  engine: { lease_seconds: 4, branch_timeout_ms: 3000, concurrency: 2 },
  gateway: { breaker_rest_seconds: 0.5 },
  service: { poll_seconds: 0.25, jobs: { scheduler: "none" }, events: { publish_timeout_seconds: 2 } },
};
const FARMERS_A_BURST = 4;
const BURST_MS = 400;
const MOST_WAITING = 12;
const MOST_FARMERS = 4000;

/** Each farmer brings two sacks, and for most the second is critical. Each is delivered twice, in no order. */
async function sendLoad({ dapr }: Cluster, stop: AbortSignal): Promise<void> {
  const random = seededRandom(1);
  const critical: string[] = [];
  const deliveries: Promise<void>[] = [];
  const waiting = (): number => {
    const diagnosed = new Set([...dapr.published.values()].flatMap((each) => each.source_events));
    return critical.filter((id) => !diagnosed.has(id)).length;
  };
  for (let farmer = 0; !stop.aborted && farmer < MOST_FARMERS; ) {
    for (let n = 0; n < FARMERS_A_BURST; n++, farmer++) {
      const [first, second] = [sackEvent(2 * farmer, farmer, false), sackEvent(2 * farmer + 1, farmer, n > 0)];
      if (n > 0) critical.push(second.id);
      for (const event of [first, first, second, second]) {
        deliveries.push(sleep(random.between(0, 2 * BURST_MS)).then(() => dapr.deliver(event)));
      }
    }
    await sleep(BURST_MS);
    // A slow machine gets less load, not a longer queue.
    await until("the critical sacks are diagnosed", () => stop.aborted || waiting() <= MOST_WAITING, 100);
  }
  await Promise.all(deliveries);
}

/** Three replicas and a three-member replica set meet every fault in turn, under load, and are then held to account. */
export function faultRun({ mongod, rounds, onFault }: FaultOptions): Promise<FaultReport> {
  return withCluster({ mongod, members: 3, replicas: 3, modelMs: 100, config: CONFIG }, async (cluster) => {
    const { dapr, model, replicas, home } = cluster;
    const repeats = watchRepeats(cluster);
    const over = new AbortController();
    async function causeFaults(): Promise<void> {
      await until("diagnoses flow", () => dapr.published.size > 0);
      for (let round = 0; round < rounds; round++) {
        for (const [name, cause] of Object.entries(FAULTS)) {
          onFault?.(name);
          await cause(cluster);
        }
      }
    }
    await Promise.all([sendLoad(cluster, over.signal), causeFaults().finally(() => over.abort())]);

    const [replica] = replicas as [(typeof replicas)[number]];
    const diagnoses = await allDiagnoses(replica);
    await until("the outbox is empty", async () => (await replica.metric("sababu_outbox_events")) === 0, 250);
    const made = diagnoses.flatMap(({ id, supersedes }) => (supersedes === null ? [id] : [id, supersedes]));
    const { store, gateway, close } = await openSababu({ data: home.folder, env: home.env });
    try {
      const chain = await gateway.audit.verify();
      const stored = await Promise.all([...dapr.published.keys()].map((id) => store.analyses.get(id)));
      return {
        acknowledged: dapr.acknowledged.size,
        redelivered: dapr.redelivered,
        diagnoses: diagnoses.length,
        model_calls: model.answered.length,
        repeated_in_flight: repeats.in_flight,
        audit_entries: chain.entries,
        wrong: {
          ...account([...dapr.acknowledged], diagnoses),
          no_verdict: stored.filter((analysis) => analysis?.status === "needs_manual_review").length,
          repeated_calls: repeats.stored.length,
          unpublished: made.filter((id) => !dapr.published.has(id)).length,
          published_unstored: stored.filter((analysis) => analysis === null).length,
          broken_chain: Number(!chain.ok),
        },
      };
    } finally {
      await close();
    }
  });
}
