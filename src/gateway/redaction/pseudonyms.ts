import { createHmac } from "node:crypto";

/** Gives the same placeholder for the same farmer, in every request and on every replica. */
export type Pseudonyms = (identity: string) => string;

// No vowels and no digits, so that a pseudonym never spells a name or looks like a number.
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

export function farmerIdentity(factory_id: string, farmer_id: string): string {
  return `${factory_id}\n${farmer_id}`;
}

/** Keyed, because anyone could hash every grower number and compare. */
export function createPseudonyms(key: string): Pseudonyms {
  return (identity) => {
    const bytes = createHmac("sha256", key).update(identity).digest().subarray(0, 8);
    return `[FARMER_ID:F-${Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join("")}]`;
  };
}
