import type { JsonObject } from "../../domain/json.js";
import type { AuditEntry, AuditHead, AuditStore } from "../../ports/audit-store.js";
import type { Connection } from "./connection.js";
import { jsonField } from "./json-field.js";

export type AuditRow = Omit<AuditEntry, "body"> & { body: string };

/** An entry that was tampered with must still be listed, so that verifying can name it. */
function bodyOf(text: string): JsonObject {
  try {
    return JSON.parse(text) as JsonObject;
  } catch {
    return { unreadable: text };
  }
}

export const auditEntry = (row: AuditRow): AuditEntry => ({ ...row, body: bodyOf(row.body) });

export function sqliteAudit({ sql, read, write, ensureIndex }: Connection): AuditStore {
  const head = (): AuditHead | null =>
    sql<AuditHead>("SELECT sequence, hash FROM audit ORDER BY sequence DESC LIMIT 1").get() ?? null;

  return {
    append: (seal) =>
      write(() => {
        const entries = seal(head());
        const insert = sql("INSERT INTO audit (sequence, previous_hash, hash, timestamp, body) VALUES (?, ?, ?, ?, ?)");
        for (const { sequence, previous_hash, hash, timestamp, body } of entries) {
          insert.run(sequence, previous_hash, hash, timestamp, JSON.stringify(body));
        }
        return entries;
      }),
    head: () => read(head),
    async list({ after, descending, limit, since, hash, where = {} } = {}) {
      const names = Object.keys(where).sort();
      const fields = names.map(jsonField);
      if (names.length > 0) {
        await ensureIndex(`CREATE INDEX IF NOT EXISTS "audit ${names.join(" ")}" ON audit (${fields.join(", ")})`);
      }
      const tests = ["1", ...fields.map((field) => `${field} = ?`)];
      const values: unknown[] = names.map((name) => where[name]);
      const test = (text: string, value: unknown): void => {
        tests.push(text);
        values.push(value);
      };
      if (hash !== undefined) {
        // Made on demand, since an index of hashes slows every append.
        await ensureIndex("CREATE INDEX IF NOT EXISTS audit_by_hash ON audit (hash)");
        test("hash = ?", hash);
      }
      if (after !== undefined) test(`sequence ${descending ? "<" : ">"} ?`, after);
      if (since !== undefined) test("+timestamp >= ?", since);
      if (since !== undefined && (descending || !after)) {
        // Spares reading the log from its start.
        test("sequence >= (SELECT min(sequence) FROM audit INDEXED BY audit_by_time WHERE timestamp >= ?)", since);
      }
      const text = `SELECT * FROM audit WHERE ${tests.join(" AND ")} ORDER BY sequence ${descending ? "DESC" : "ASC"} LIMIT ?`;
      const rows = await read(() => sql<AuditRow>(text).all(...values, limit ?? -1));
      return rows.map(auditEntry);
    },
  };
}
