import type { FarmerKey } from "../../domain/farmer.js";
import type { Clock } from "../../ports/clock.js";
import type { Where } from "../../ports/records.js";
import type { Store } from "../../ports/store.js";
import type { SagaGraph } from "./saga-graph.js";

/** LangGraph's savers know neither when a thread began nor whose it is. */
type Thread = FarmerKey & { id: string; started_at: number };

export type Checkpoints = {
  /** Notes the thread, and gives the graph to run it on. */
  begin(thread_id: string, farmer: FarmerKey): Promise<SagaGraph>;
  /** Each gives how many threads were removed. */
  expire(hours: number): Promise<number>;
  erase(farmer: FarmerKey): Promise<number>;
};

const HOUR_MS = 3_600_000;
const PAGE = 200;

export function openCheckpoints(store: Store, clock: Clock): Checkpoints {
  const threads = store.records<Thread>("workflow_threads");
  let graph: SagaGraph | undefined;

  async function remove(where: Where<Thread>): Promise<number> {
    let removed = 0;
    let after: string | undefined;
    for (;;) {
      const page = await threads.list({ where, after, limit: PAGE });
      if (page.length === 0) return removed;
      const saver = await store.checkpointer();
      for (const { id } of page) await saver.deleteThread(id);
      await Promise.all(page.map(({ id }) => threads.remove({ id })));
      removed += page.length;
      after = page.at(-1)?.id;
    }
  }

  return {
    async begin(id, { factory_id, farmer_id }) {
      await threads.insert({ id, factory_id, farmer_id, started_at: clock.now().getTime() });
      const [{ sagaGraph }, saver] = await Promise.all([import("./saga-graph.js"), store.checkpointer()]);
      graph ??= sagaGraph(saver);
      return graph;
    },
    expire: (hours) => remove({ started_at: { lte: clock.now().getTime() - hours * HOUR_MS } }),
    erase: ({ factory_id, farmer_id }) => remove({ factory_id, farmer_id }),
  };
}
