import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { AnalysisStore } from "./analysis-store.js";
import type { AuditStore } from "./audit-store.js";
import type { FactStore } from "./fact-store.js";
import type { Ledger } from "./ledger.js";
import type { Blobs, Records } from "./records.js";
import type { Season } from "./season-store.js";

/** A write is durable once it resolves. A store's own failures are errors whose code starts with `store_`. */
export type Store = {
  facts: FactStore;
  /** The facts, joined. */
  season: Season;
  ledger: Ledger;
  analyses: AnalysisStore;
  audit: AuditStore;
  blobs: Blobs;
  records<T extends { id: string }>(collection: string): Records<T>;
  /** Loads LangGraph, so ask only when a saga is to run. */
  checkpointer(): Promise<BaseCheckpointSaver>;
  /** Throws when the store cannot be reached. */
  ping(): Promise<void>;
  /** Removes what the store's files still hold of deleted and replaced records, as far as it can. */
  scrub(): Promise<void>;
  /** Writes a consistent copy to a new file, while others go on writing. */
  backup(path: string): Promise<void>;
  close(): Promise<void>;
};
