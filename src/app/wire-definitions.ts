import type { Analyzer } from "../diagnosis/analyzer.js";
import type { Foundation } from "./foundation.js";

export function wireDefinitions(_foundation: Foundation): { analyzers(): Promise<Analyzer[]> } {
  return { analyzers: async () => [] };
}
