import { setImmediate as nextTurn } from "node:timers/promises";
import type { JsonObject } from "../../domain/json.js";
import { SababuError } from "../../domain/sababu-error.js";
import type { AuditEntry, AuditStore } from "../../ports/audit-store.js";
import type { Clock } from "../../ports/clock.js";
import { linkEntries } from "./chain.js";

export type AuditLog = {
  /** Settles once the entry is durable. */
  append(body: JsonObject): Promise<AuditEntry>;
  /** Waits for what has been handed in. */
  drain(): Promise<void>;
};

type Waiting = { body: JsonObject; resolve(entry: AuditEntry): void; reject(error: unknown): void };

const LARGEST_BATCH = 500;

/** What a store will give back. A value that changed on the way (half an emoji, an undefined) would break the chain. */
function asStored(body: JsonObject): JsonObject {
  const wholeCharacters = (_name: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/[\p{Cs}\0]/gu, "\ufffd") : value;
  return JSON.parse(JSON.stringify(body, wholeCharacters)) as JsonObject;
}

/** Entries that arrive together share one write to the disk. */
export function createAuditLog(store: AuditStore, clock: Clock): AuditLog {
  const waiting: Waiting[] = [];
  let writing: Promise<void> | null = null;

  async function writeBatch(batch: Waiting[]): Promise<void> {
    try {
      const bodies = batch.map(({ body }) => body);
      const entries = await store.append((head) => linkEntries(head, clock.now().toISOString(), bodies));
      for (const [index, entry] of entries.entries()) batch[index]?.resolve(entry);
    } catch (cause) {
      const message =
        "The audit log could not be written, so there is no answer. Check the store with `sababu doctor`.";
      const error = new SababuError("audit_unavailable", message, { kind: "unavailable", cause });
      for (const { reject } of batch) reject(error);
    }
  }

  async function writeAll(): Promise<void> {
    while (waiting.length > 0) {
      await nextTurn();
      await writeBatch(waiting.splice(0, LARGEST_BATCH));
    }
    writing = null;
  }

  return {
    append: (body) =>
      new Promise((resolve, reject) => {
        waiting.push({ body: asStored(body), resolve, reject });
        writing ??= writeAll();
      }),
    drain: async () => void (await writing),
  };
}
