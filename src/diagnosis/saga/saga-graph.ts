import {
  Annotation,
  type BaseCheckpointSaver,
  END,
  type LangGraphRunnableConfig,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { Branch } from "./branch.js";
import type { Outcome, Routing } from "./outcome.js";

/**
 * One case's steps. They travel beside the state, not in it, so a checkpoint holds only what a model was paid for:
 * no photo, and none of a grader's words.
 */
export type SagaSteps = {
  triage(): Promise<Routing>;
  /** Throws only on an abort, or the join would be skipped. */
  analyse(analyzer: string): Promise<Branch>;
  aggregate(routing: Routing, branches: Branch[]): Outcome;
};

export type SagaGraph = (
  thread: { id: string; source_events: string[] },
  steps: SagaSteps,
  signal?: AbortSignal,
) => Promise<Outcome>;

const State = Annotation.Root({
  source_events: Annotation<string[]>,
  routing: Annotation<Routing>,
  branches: Annotation<Branch[]>({ reducer: (done, more) => [...done, ...more], default: () => [] }),
  outcome: Annotation<Outcome>,
});

function stepsOf(config: LangGraphRunnableConfig): SagaSteps {
  return config.configurable?.steps as SagaSteps;
}

export function sagaGraph(checkpointer: BaseCheckpointSaver): SagaGraph {
  const graph = new StateGraph(State)
    .addNode("triage", async (_state, config) => ({ routing: await stepsOf(config).triage() }))
    .addNode("analyse", async ({ analyzer }: { analyzer: string }, config) => ({
      branches: [await stepsOf(config).analyse(analyzer)],
    }))
    .addNode("aggregate", ({ routing, branches }, config) => ({
      outcome: stepsOf(config).aggregate(routing, branches),
    }))
    .addEdge(START, "triage")
    .addConditionalEdges("triage", ({ routing }) =>
      routing.analyzers.length > 0
        ? routing.analyzers.map((analyzer) => new Send("analyse", { analyzer }))
        : "aggregate",
    )
    .addEdge("analyse", "aggregate")
    .addEdge("aggregate", END)
    .compile({ checkpointer });

  return async ({ id, source_events }, steps, signal) => {
    const begun = await checkpointer.getTuple({ configurable: { thread_id: id } });
    const config = { configurable: { thread_id: id, steps }, durability: "sync", signal } as const;
    try {
      if (begun) {
        // Giving the input again would run every node again.
        const { outcome } = await graph.invoke(null, config);
        if (outcome) return outcome;
        // Damaged checkpoints would otherwise fail this farmer at every pass.
        await checkpointer.deleteThread(id);
      }
      return (await graph.invoke({ source_events }, config)).outcome;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    }
  };
}
