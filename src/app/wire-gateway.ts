import { createAuditLog } from "../gateway/audit/audit-log.js";
import { sha256 } from "../gateway/audit/chain.js";
import type { Gateway } from "../ports/gateway.js";
import type { Foundation } from "./foundation.js";

export function wireGateway({ store, clock, onClose }: Foundation): Gateway {
  const log = createAuditLog(store.audit, clock);
  onClose(log.drain);
  return {
    hasModel: () => false,
    async word({ task, user, record, fallback }) {
      const facts = {
        provider: "rules",
        tokens_used: 0,
        prompt_hash: sha256(""),
        response_hash: sha256(fallback),
        redaction_applied: false,
        redaction_count: 0,
        fallback_reason: null,
      };
      const about = { kind: "interaction", task, user, record_type: record.type, record_name: record.name };
      const { hash, timestamp } = await log.append({ ...about, ...facts, model_used: "rules" });
      return { text: fallback, receipt: { ...facts, model: "rules", log_hash: hash, timestamp } };
    },
    ask: async () => ({ answered: false, reason: "no model is configured" }),
    embed: () => Promise.reject(new Error("no model is configured")),
    redact: async () => ({ value: "[TEXT_WITHHELD]", count: 1 }),
    async record(kind, body) {
      const { hash, timestamp } = await log.append({ ...body, kind });
      return { log_hash: hash, timestamp };
    },
  };
}
