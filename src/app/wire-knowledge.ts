import type { Retrieval } from "../ports/retrieval.js";
import type { Foundation } from "./foundation.js";

export function wireKnowledge(_foundation: Foundation, _parts: object): Retrieval {
  return { retrieve: async () => ({ passages: [], degraded: null }) };
}
