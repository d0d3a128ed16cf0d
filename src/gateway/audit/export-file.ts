import { z } from "zod";
import { SababuError } from "../../domain/sababu-error.js";
import type { AuditEntry, AuditHead, AuditStore } from "../../ports/audit-store.js";
import { jsonRecordsOf } from "../json-records.js";
import { GENESIS_HASH } from "./chain.js";
import { readEntries } from "./read-entries.js";
import { parseHead, type Verification, verifyChain } from "./verify-chain.js";

const FORMAT = "sababu-audit-1";
const HOW_TO_CHECK =
  'Each later line is an entry. Its hash is "sha256:" and the SHA-256 of the RFC 8785 JSON of its other fields. ' +
  `Its previous_hash is the hash of the line before, or ${GENESIS_HASH} for the first. The last entry is the head.`;

const headSchema = z.object({ sequence: z.number().int().min(0), hash: z.string() });
const headerSchema = z.object({ format: z.literal(FORMAT), head: headSchema.nullable() });
const entrySchema = z.strictObject({
  ...headSchema.shape,
  previous_hash: z.string(),
  timestamp: z.string(),
  body: z.custom<AuditEntry["body"]>((body) => typeof body === "object" && body !== null),
});

/** JSON Lines. The head comes first, so that a file which was cut short shows it. */
export async function* exportLines(store: AuditStore, exported_at: string): AsyncIterable<string> {
  const last = await store.head();
  const head = last && { sequence: last.sequence, hash: last.hash };
  yield `${JSON.stringify({ format: FORMAT, exported_at, head, how_to_check: HOW_TO_CHECK })}\n`;
  for await (const { sequence, previous_hash, hash, timestamp, body } of readEntries(store)) {
    if (sequence > (head?.sequence ?? 0)) return;
    yield `${JSON.stringify({ sequence, previous_hash, hash, timestamp, body })}\n`;
  }
}

function parsed<T>(schema: z.ZodType<T>, text: string): T | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

const notAnExport = (path: string): SababuError =>
  new SababuError("audit_export_invalid", `${path} does not begin as a file from \`sababu audit export\` does.`);

/** Needs no store. */
export async function verifyExport(path: string, kept: AuditHead[] = []): Promise<Verification> {
  const lines = jsonRecordsOf(path);
  try {
    const header = parsed(headerSchema, (await lines.next()).value?.text ?? "");
    if (header === null) throw notAnExport(path);
    const end = header.head?.sequence ?? 0;
    async function* entries(): AsyncIterable<AuditEntry | null> {
      let read = 0;
      // A line added after the head is no part of the export.
      for await (const { text } of lines) yield ++read > end ? null : parsed(entrySchema, text);
    }
    return await verifyChain(entries(), header.head === null ? kept : [...kept, header.head]);
  } finally {
    await lines.return(undefined);
  }
}

/** Takes a head itself, or the path of an export or of a file that holds a head. Null is the head of an empty log. */
export async function readKeptHead(headOrPath: string): Promise<AuditHead | null> {
  if (/^\d+:sha256/.test(headOrPath)) return parseHead(headOrPath);
  let text = "";
  for await (const record of jsonRecordsOf(headOrPath)) {
    text += record.text;
    if (/^\d+:sha256/.test(text)) return parseHead(text);
    const holder = parsed(z.object({ head: headSchema.nullable() }), text);
    if (holder !== null) return holder.head;
    if (text.length > 1000) break;
  }
  throw notAnExport(headOrPath);
}
