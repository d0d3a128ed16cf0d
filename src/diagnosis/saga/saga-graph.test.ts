import { MemorySaver } from "@langchain/langgraph";
import { expect, it } from "vitest";
import type { Branch } from "./branch.js";
import type { Outcome, Routing } from "./outcome.js";
import { type SagaSteps, sagaGraph } from "./saga-graph.js";

const THREAD = { id: "t", source_events: ["a"] };
const steps: SagaSteps = {
  triage: async () => ({ analyzers: ["disease", "weather"] }) as Routing,
  analyse: async (analyzer) => ({ analyzer }) as Branch,
  aggregate: (_routing, branches) => ({ type: branches.map((each) => each.analyzer).join() }) as Outcome,
};

it("begins again when a thread's checkpoints lead nowhere", async () => {
  let failing = true;
  // Keeps triage's result without the steps that should follow it, and then fails.
  class Torn extends MemorySaver {
    override async putWrites(...[config, writes, task]: Parameters<MemorySaver["putWrites"]>) {
      if (!failing || writes[0]?.[0] !== "routing") return super.putWrites(config, writes, task);
      await super.putWrites(config, writes.slice(0, 1), task);
      throw new Error("the store is gone");
    }
    override async put(...given: Parameters<MemorySaver["put"]>) {
      if (failing && given[2].step > 0) throw new Error("the store is gone");
      return super.put(...given);
    }
  }
  const graph = sagaGraph(new Torn());
  await expect(graph(THREAD, steps)).rejects.toThrow("the store is gone");
  failing = false;
  expect(await graph(THREAD, steps)).toEqual({ type: "disease,weather" });
});
