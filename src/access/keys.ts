import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { type Caller, ROLES } from "../domain/caller.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Clock } from "../ports/clock.js";
import type { Store } from "../ports/store.js";

const label = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^\P{Cc}*$/u, "must hold no control characters");

export const keyRequestSchema = z.strictObject({
  role: z.enum(ROLES),
  name: label,
  factory_id: label.nullish(),
  site: label.nullish(),
});

export type KeyRequest = z.input<typeof keyRequestSchema>;
export type Key = Caller & { id: string; created_at: string; revoked_at: string | null };
export type IssuedKey = { token: string } & Key;
type KeyRecord = Key & { token_hash: string };

export type Keys = {
  /** The token is given once; only its hash is kept. */
  create(request: KeyRequest): Promise<IssuedKey>;
  /** An admin key for a store that has never had a key, else null. Of replicas starting together, one gets it. */
  createFirst(): Promise<IssuedKey | null>;
  list(): Promise<Key[]>;
  revoke(id: string): Promise<Key>;
  /** Null unless the key exists and is not revoked. */
  active(id: string): Promise<Key | null>;
  verify(token: string): Promise<Key | null>;
};

const TOKEN = /^sab_([0-9a-f]{12})_[0-9a-f]{64}$/;
const FIRST_KEY_ID = "000000000001";

// Tokens hold 256 random bits, so a fast hash is as safe as a slow one.
const hashOf = (token: string): Buffer => createHash("sha256").update(token).digest();

export function sameSecret(given: string, expected: string | undefined): boolean {
  return expected !== undefined && expected !== "" && timingSafeEqual(hashOf(given), hashOf(expected));
}

function shown({ token_hash: _, ...key }: KeyRecord): Key {
  return key;
}

/** Nothing is cached: a key made or revoked by another process counts from its next use. */
export function openKeys({ store, clock }: { store: Store; clock: Clock }): Keys {
  const records = store.records<KeyRecord>("keys");

  async function issue(id: string, request: KeyRequest): Promise<IssuedKey | null> {
    const parsed = keyRequestSchema.safeParse(request);
    if (!parsed.success) {
      const faults = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
      throw new SababuError("key_invalid", `The key cannot be made. ${faults.join("; ")}`);
    }
    const { name, role, factory_id = null, site = null } = parsed.data;
    const token = `sab_${id}_${randomBytes(32).toString("hex")}`;
    const key: Key = { id, name, role, factory_id, site, created_at: clock.now().toISOString(), revoked_at: null };
    return (await records.insert({ ...key, token_hash: hashOf(token).toString("hex") })) ? { token, ...key } : null;
  }

  async function create(request: KeyRequest): Promise<IssuedKey> {
    return (await issue(randomBytes(6).toString("hex"), request)) ?? create(request);
  }

  return {
    create,
    async createFirst() {
      return (await records.count()) > 0 ? null : issue(FIRST_KEY_ID, { role: "admin", name: "admin" });
    },
    async list() {
      return (await records.list()).map(shown).sort((a, b) => a.created_at.localeCompare(b.created_at));
    },
    async revoke(id) {
      const now = clock.now().toISOString();
      const revoked = await records.update(id, (key) => key && { ...key, revoked_at: key.revoked_at ?? now });
      if (revoked) return shown(revoked);
      throw new SababuError("key_not_found", "No key has that id. `sababu keys list` shows the ids.", {
        kind: "not_found",
      });
    },
    async active(id) {
      const record = await records.get(id);
      return record && record.revoked_at === null ? shown(record) : null;
    },
    async verify(token) {
      const id = TOKEN.exec(token)?.[1];
      const record = id === undefined ? null : await records.get(id);
      if (!record || record.revoked_at !== null) return null;
      return timingSafeEqual(hashOf(token), Buffer.from(record.token_hash, "hex")) ? shown(record) : null;
    },
  };
}
