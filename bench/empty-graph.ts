import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

/** Runs a second of the saga's shape with nothing in its nodes, on LangGraph with its SQLite checkpointer. */
export async function emptyGraphRate(path: string, runs: number): Promise<number> {
  const State = Annotation.Root({
    event: Annotation<number>,
    findings: Annotation<string[]>({ reducer: (done, more) => [...done, ...more], default: () => [] }),
  });
  const nothing = (): object => ({});
  const branches = ["disease", "weather", "technique"] as const;
  const checkpointer = SqliteSaver.fromConnString(path);
  const graph = new StateGraph(State)
    .addNode("fetch_context", nothing)
    .addNode("triage", nothing)
    .addNode("disease", () => ({ findings: ["disease"] }))
    .addNode("weather", () => ({ findings: ["weather"] }))
    .addNode("technique", () => ({ findings: ["technique"] }))
    .addNode("aggregate", nothing)
    .addEdge(START, "fetch_context")
    .addEdge("fetch_context", "triage")
    .addConditionalEdges("triage", () => [...branches])
    .addEdge([...branches], "aggregate")
    .addEdge("aggregate", END)
    .compile({ checkpointer });

  const run = (event: number): Promise<unknown> => graph.invoke({ event }, { configurable: { thread_id: `${event}` } });
  const warmUp = Math.ceil(runs / 5);
  for (let event = 0; event < warmUp; event++) await run(-1 - event);
  const began = performance.now();
  for (let event = 0; event < runs; event++) await run(event);
  const rate = (1000 * runs) / (performance.now() - began);
  checkpointer.db.close();
  return rate;
}
