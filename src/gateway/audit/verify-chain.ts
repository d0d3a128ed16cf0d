import { SababuError } from "../../domain/sababu-error.js";
import type { AuditEntry, AuditHead } from "../../ports/audit-store.js";
import { GENESIS_HASH, hashOfEntry } from "./chain.js";

export type Verification = {
  ok: boolean;
  /** How many entries were found sound. */
  entries: number;
  /** The last sound entry. Keep it elsewhere: only a head kept from before can show that the end was cut off. */
  head: AuditHead | null;
  first_bad_entry: number | null;
  reason: string | null;
};

/** A head as `audit head` prints it: `SEQUENCE:sha256:HEX`. */
export function parseHead(text: string): AuditHead {
  const [, sequence, hash] = /^(\d{1,15}):(sha256:[\da-f]{64})$/.exec(text.trim()) ?? [];
  if (sequence === undefined || hash === undefined) {
    throw new SababuError("audit_head_invalid", "A head is SEQUENCE:sha256:HEX, as `sababu audit head` prints it.");
  }
  return { sequence: Number(sequence), hash };
}

function faultOf(entry: AuditEntry | null, last: AuditHead, kept: AuditHead[]): string | null {
  if (entry === null) return "cannot be read";
  if (entry.sequence !== last.sequence + 1)
    return `is missing or out of order: entry ${entry.sequence} stands in its place`;
  if (entry.hash !== hashOfEntry(entry)) return "was altered: it does not match its own hash";
  if (entry.previous_hash !== last.hash)
    return "does not follow from the entry before it, so one of the two was replaced";
  const differs = kept.some(({ sequence, hash }) => sequence === entry.sequence && hash !== entry.hash);
  return differs ? "is not the head that was kept, so the log was rewritten at or before it" : null;
}

/** Null stands for an entry that could not be parsed. `kept` are heads from earlier, which the chain must still hold. */
export async function verifyChain(
  entries: AsyncIterable<AuditEntry | null>,
  kept: AuditHead[] = [],
): Promise<Verification> {
  let last: AuditHead = { sequence: 0, hash: GENESIS_HASH };
  let fault: string | null = null;
  for await (const entry of entries) {
    fault = faultOf(entry, last, kept);
    if (entry === null || fault !== null) break;
    last = { sequence: entry.sequence, hash: entry.hash };
  }
  const expected = Math.max(0, ...kept.map(({ sequence }) => sequence));
  if (fault === null && last.sequence < expected)
    fault = `is missing: the log once reached entry ${expected}, and was cut off`;
  const bad = last.sequence + 1;
  return {
    ok: fault === null,
    entries: last.sequence,
    head: last.sequence === 0 ? null : last,
    first_bad_entry: fault === null ? null : bad,
    reason: fault === null ? null : `Entry ${bad} ${fault}.`,
  };
}
