import { hash } from "node:crypto";
import type { Json, JsonObject } from "../../domain/json.js";
import type { AuditEntry, AuditHead } from "../../ports/audit-store.js";

/** The `previous_hash` of the first entry. */
export const GENESIS_HASH = `sha256:${"0".repeat(64)}`;

export function sha256(text: string): string {
  return hash("sha256", text);
}

/** RFC 8785: keys sorted and no spaces, so that a store may reorder fields and an auditor may use any language. */
export function canonicalJson(value: Json): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const fields = Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canonicalJson(value[name] ?? null)}`);
  return `{${fields.join(",")}}`;
}

export function hashOfEntry({ sequence, previous_hash, timestamp, body }: Omit<AuditEntry, "hash">): string {
  return `sha256:${sha256(canonicalJson({ sequence, previous_hash, timestamp, body }))}`;
}

export function linkEntries(head: AuditHead | null, timestamp: string, bodies: JsonObject[]): AuditEntry[] {
  let last = head ?? { sequence: 0, hash: GENESIS_HASH };
  return bodies.map((body) => {
    const link = { sequence: last.sequence + 1, previous_hash: last.hash, timestamp, body };
    const entry = { ...link, hash: hashOfEntry(link) };
    last = entry;
    return entry;
  });
}
