import type { RunningService } from "../running-service.js";
import type { Cluster } from "./cluster.js";
import type { ModelCall } from "./slow-model.js";
import { until } from "./until.js";

const HUNG_CALLS = 3;

/** Does something to the next replica that reaches this step, before the model has answered it. */
async function catchAt(
  { model, replicas }: Cluster,
  step: ModelCall["step"],
  act: (replica: RunningService) => unknown,
): Promise<ModelCall> {
  const caught: { call: ModelCall; acting: unknown }[] = [];
  model.listeners.add(function listener(call) {
    const replica = replicas[Number(call.replica)];
    if (call.step !== step || !replica) return;
    model.listeners.delete(listener);
    caught.push({ call, acting: act(replica) });
  });
  await until(`a replica reaches ${step}`, () => caught.length > 0);
  const [{ call, acting }] = caught as [(typeof caught)[number]];
  await acting;
  return call;
}

const isPublished = ({ dapr }: Cluster, { sacks }: ModelCall): boolean =>
  [...dapr.published.values()].some(({ source_events }) => source_events.includes(`sack-${/\d+/.exec(sacks)}`));

/** Each is aimed at the moment when it can do most harm, and is over when it resolves. */
export const FAULTS: Record<string, (cluster: Cluster) => Promise<void>> = {
  async "a replica is killed between triage and analysis"(cluster) {
    const call = await catchAt(cluster, "analysis", (replica) => replica.stop("SIGKILL"));
    await cluster.start(Number(call.replica));
  },

  async "a replica is paused until another has taken over and published its case"(cluster) {
    const call = await catchAt(cluster, "triage", (replica) => replica.pause());
    await until("the paused replica's case is published", () => isPublished(cluster, call));
    cluster.replicas[Number(call.replica)]?.resume();
  },

  async "MongoDB's primary is killed"(cluster) {
    const primary = await cluster.mongo.primary();
    await catchAt(cluster, "analysis", () => primary.kill());
    const before = cluster.dapr.published.size;
    await cluster.mongo.primary();
    await until("diagnoses flow again", () => cluster.dapr.published.size > before);
    await primary.start();
  },

  async "the model hangs"({ model }) {
    const before = model.abandoned;
    model.hangs = true;
    await until("hung calls are cancelled", () => model.abandoned >= before + HUNG_CALLS);
    model.hangs = false;
  },
};
