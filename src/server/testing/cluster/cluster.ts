import type { ConfigInput } from "../../../config/config-schema.js";
import { type ReplicaSet, startReplicaSet } from "../../../store/testing/replica-set.js";
import { type Home, type RunningService, startService, withHome } from "../running-service.js";
import { type FakeDapr, startFakeDapr } from "./fake-dapr.js";
import { type SlowModel, sackWords, startSlowModel } from "./slow-model.js";

export type Cluster = {
  home: Home;
  mongo: ReplicaSet;
  model: SlowModel;
  dapr: FakeDapr;
  /** A model call's `replica` is an index into this. */
  replicas: RunningService[];
  /** Starts a replica, or a new one in the place of one that has ended. */
  start(index: number): Promise<RunningService>;
};

export type ClusterOptions = { mongod: string; members: 1 | 3; replicas: number; modelMs: number; config: ConfigInput };

const MORNING = Date.parse("2024-03-09T06:00:00+03:00");

/** The nth invented poor sack, which a model's prompt can be traced back to. */
export function sackEvent(n: number, farmer: number, critical: boolean): { id: string; data: object } {
  const id = `sack-${n}`;
  const data = {
    event_id: id,
    // With no neighbours, a case's prompts stay the same whenever it is asked about.
    factory_id: `factory-${farmer}`,
    farmer_id: `F${farmer}`,
    region_id: "Ridge",
    primary_percentage: 45 + (n % 23),
    quality_issues: [sackWords(n)],
    priority: critical ? "critical" : "standard",
    timestamp: new Date(MORNING + n * 1000).toISOString(),
  };
  return { id, data };
}

/** Real replicas over a real replica set, with a fake model and a fake Dapr, all on loopback and ended afterwards. */
export async function withCluster<T>(options: ClusterOptions, use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const mongo = await startReplicaSet(options.mongod, { size: options.members });
  const replicas: RunningService[] = [];
  const [model, dapr] = [await startSlowModel(options.modelMs), await startFakeDapr(replicas)];
  try {
    const env = { SABABU_MONGODB_URL: mongo.url("sababu") };
    return await withHome({ config: options.config, env }, async (home) => {
      async function start(index: number): Promise<RunningService> {
        const replica = await startService(home, { ...dapr.variables, ...model.variables(String(index)) });
        replicas[index] = replica;
        return replica;
      }
      try {
        await Promise.all(Array.from({ length: options.replicas }, (_, index) => start(index)));
        return await use({ home, mongo, model, dapr, replicas, start });
      } catch (cause) {
        const logged = replicas.flatMap(({ complaints }) => complaints.slice(-5));
        throw new Error(`The run failed. The replicas last logged:\n${logged.join("\n")}`, { cause });
      } finally {
        await Promise.all(replicas.map((replica) => replica.stop("SIGKILL")));
      }
    });
  } finally {
    dapr.close();
    await Promise.all([model.close(), mongo.stop()]);
  }
}
