import type { JsonObject } from "../domain/json.js";

/** One link of the chain. The body holds hashes, ids and counts, never personal data. */
export type AuditEntry = { sequence: number; previous_hash: string; hash: string; timestamp: string; body: JsonObject };

export type AuditHead = Pick<AuditEntry, "sequence" | "hash">;

export type AuditQuery = {
  /** The last sequence number already seen. */
  after?: number;
  descending?: boolean;
  limit?: number;
  /** On `timestamp`, which is UTC. */
  since?: string;
  hash?: string;
  /** Equality on top-level fields of the body. */
  where?: Record<string, string>;
};

/** Append-only in the store itself. */
export type AuditStore = {
  /** Durably appends what `seal` builds on the current head. `seal` runs again if another writer got there first. */
  append(seal: (head: AuditHead | null) => AuditEntry[]): Promise<AuditEntry[]>;
  head(): Promise<AuditHead | null>;
  list(query?: AuditQuery): Promise<AuditEntry[]>;
};
