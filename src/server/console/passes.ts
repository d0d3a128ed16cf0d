import { createHash, randomBytes } from "node:crypto";
import type { Foundation } from "../../app/foundation.js";

type PassRecord = { id: string; key_id: string; expires_at: string };

/** Secrets that stand for a key for a while: browser sessions, and one-time links. */
export type Passes = {
  issue(key_id: string, lifetimeMs: number): Promise<string>;
  /** The key's id, unless the pass is unknown or has expired. */
  holder(token: string): Promise<string | null>;
  /** As `holder`, and ends the pass. Of two who use it at once, one gets the key. */
  useUp(token: string): Promise<string | null>;
};

// Only the hash is stored, so a copy of the store signs nobody in.
const idOf = (token: string): string => createHash("sha256").update(token).digest("hex");

export function openPasses({ store, clock }: Pick<Foundation, "store" | "clock">, collection: string): Passes {
  const records = store.records<PassRecord>(collection);

  async function holder(token: string): Promise<string | null> {
    const pass = await records.get(idOf(token));
    return pass && pass.expires_at > clock.now().toISOString() ? pass.key_id : null;
  }

  return {
    holder,
    async issue(key_id, lifetimeMs) {
      const now = clock.now();
      await records.remove({ expires_at: { lte: now.toISOString() } });
      const token = randomBytes(32).toString("base64url");
      await records.put({ id: idOf(token), key_id, expires_at: new Date(now.getTime() + lifetimeMs).toISOString() });
      return token;
    },
    async useUp(token) {
      const key_id = await holder(token);
      return key_id !== null && (await records.remove({ id: idOf(token) })) === 1 ? key_id : null;
    },
  };
}
