import type { Farmer } from "../../domain/farmer.js";
import { foldedWords, plainText, withAsciiDigits } from "./normalise.js";
import { PLACEHOLDER } from "./placeholders.js";
import { farmerIdentity } from "./pseudonyms.js";

/** A placeholder, or a farmer's identity, which becomes a pseudonym only when it is met. */
export type Who = string;

/** The people of the register, or of one request, indexed by how they may recur in text. */
export class KnownPeople {
  /** By the sorted words of a whole name. */
  readonly names = new Map<string, Who>();
  readonly nameWords = new Map<string, Who>();
  /** Grower numbers and other ids, by `codeKey`. */
  readonly codes = new Map<string, Who>();
  /** The last nine digits of phones and long ids: small integers, so that 800,000 farmers fit. */
  readonly numbers = new Set<number>();
  /** Words of the names of regions and collection points. */
  readonly places = new Set<string>();

  addName(name: string, who: Who): void {
    const words = foldedWords(plainText(name)).filter((word) => word.length > 1);
    if (words.length > 1) remember(this.names, nameKey(words), who, PLACEHOLDER.name);
    for (const word of words) remember(this.nameWords, word, who, PLACEHOLDER.name);
  }

  addCode(code: string, who: Who): void {
    const key = codeKey(withAsciiDigits(code));
    if (/\d/.test(key)) remember(this.codes, key, who, PLACEHOLDER.id);
  }

  /** A phone or a national id. */
  addNumber(number: string, placeholder: string): void {
    const digits = withAsciiDigits(number).replace(/\D/g, "");
    if (digits.length >= SHORTEST_NUMBER) this.numbers.add(numberKey(digits));
    if (digits.length < SHORTEST_NUMBER || /\p{L}/u.test(number)) this.addCode(number, placeholder);
  }

  addPlace(name: string | null): void {
    for (const word of foldedWords(name ?? "")) this.places.add(word);
  }

  addFarmer(farmer: Farmer): void {
    const who = farmerIdentity(farmer.factory_id, farmer.farmer_id);
    this.addCode(farmer.farmer_id, who);
    if (farmer.name !== null) this.addName(farmer.name, who);
    if (farmer.phone !== null) this.addNumber(farmer.phone, PLACEHOLDER.phone);
    if (farmer.national_id !== null) this.addNumber(farmer.national_id, PLACEHOLDER.id);
    this.addPlace(farmer.region_id);
  }
}

export const SHORTEST_NUMBER = 7;

/** What two people share points to neither. */
function remember(index: Map<string, Who>, key: string, who: Who, shared: string): void {
  const before = index.get(key);
  index.set(key, before === undefined || before === who ? who : shared);
}

export function nameKey(words: string[]): string {
  return words.toSorted().join(" ");
}

export function codeKey(code: string): string {
  return code.toUpperCase().replace(/[^\p{L}\d]/gu, "");
}

export function numberKey(digits: string): number {
  return Number(digits.slice(-9));
}

/** Who is known while one request is redacted. */
export type Acquaintance = {
  own: KnownPeople;
  register: KnownPeople;
  placeholderOf(who: Who): string;
};
