import type { Citation } from "../domain/analysis.js";

export type RetrievalRequest = {
  query: string;
  domains?: string[];
  limit?: number;
  /** The condition that a finding names, whose own entry then comes first. By default, the one that the query opens with. */
  condition?: string;
  /** Whether treatments and other advice may be returned. By default, only when `food_safety` is among the domains. */
  advice?: boolean;
  /** How long to wait for a search by meaning, whose model may still be loading. After that, keywords answer alone. */
  patience_ms?: number;
  signal?: AbortSignal;
};

/** Never throws for a store that is down: `degraded` says so, and the passages are what could still be found. */
export type Retrieved = { passages: Citation[]; degraded: string | null };

export type Retrieval = { retrieve(request: RetrievalRequest): Promise<Retrieved> };
