import { setImmediate as nextTurn } from "node:timers/promises";
import type { Day } from "../../domain/day.js";
import type { AuditEntry, AuditQuery, AuditStore } from "../../ports/audit-store.js";

const PAGE = 1000;
const DAY_MS = 86_400_000;

/** Every entry that matches, a page at a time. */
export async function* readEntries(store: AuditStore, query: AuditQuery = {}): AsyncIterable<AuditEntry> {
  const limit = query.limit ?? PAGE;
  for (let after = query.after; ; ) {
    const page = await store.list({ ...query, after, limit });
    yield* page;
    if (page.length < limit) return;
    after = page.at(-1)?.sequence;
    // SQLite answers without ever yielding, and a long log must not hold up the service.
    await nextTurn();
  }
}

/** A time before the day has begun in any zone. */
export function safelyBefore(day: Day): string {
  return new Date(Date.parse(day) - DAY_MS).toISOString();
}

/** Gives the local day of a UTC timestamp. */
export function dayReader(timeZone: string): (timestamp: string) => Day {
  const format = new Intl.DateTimeFormat("en-CA", { timeZone });
  let last = { minute: "", day: "" };
  return (timestamp) => {
    const minute = timestamp.slice(0, 16);
    if (minute !== last.minute) last = { minute, day: format.format(new Date(timestamp)) };
    return last.day;
  };
}

export function numberIn(entry: AuditEntry, field: string): number {
  const value = entry.body[field];
  return typeof value === "number" ? value : 0;
}

export function textIn(entry: AuditEntry | undefined, field: string): string | null {
  const value = entry?.body[field];
  return typeof value === "string" ? value : null;
}
