import { createHmac } from "node:crypto";
import { BoundedCache } from "../../catalogue/bounded-cache.js";

/** Gives the same placeholder for the same farmer, in every request and on every replica. */
export type Pseudonyms = (identity: string) => string;

// No vowels and no digits, so that a pseudonym never spells a name or looks like a number.
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const PSEUDONYMS_REMEMBERED = 2000;

export function farmerIdentity(factory_id: string, farmer_id: string): string {
  return `${factory_id}\n${farmer_id}`;
}

/** Keyed, because anyone could hash every grower number and compare. */
export function createPseudonyms(key: string): Pseudonyms {
  const recent = new BoundedCache<string>(PSEUDONYMS_REMEMBERED);
  const derive = (identity: string): string => {
    const bytes = createHmac("sha256", key).update(identity).digest().subarray(0, 8);
    return `[FARMER_ID:F-${Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join("")}]`;
  };
  return (identity) => recent.remember(identity, () => derive(identity));
}
