import type { Citation } from "../domain/analysis.js";

export type RetrievalRequest = { query: string; domains?: string[]; limit?: number; signal?: AbortSignal };

/** Never throws for a store that is down: `degraded` says so, and the passages are what could still be found. */
export type Retrieved = { passages: Citation[]; degraded: string | null };

export type Retrieval = { retrieve(request: RetrievalRequest): Promise<Retrieved> };
