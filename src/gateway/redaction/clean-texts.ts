import { BoundedCache } from "../../catalogue/bounded-cache.js";
import { withoutArabicParticle } from "./affixes.js";
import { codeKey, type KnownPeople } from "./known-people.js";
import { withAsciiDigits } from "./normalise.js";
import { type RedactedText, redactText, type TextTools } from "./redact-text.js";
import type { Vetting } from "./word-as-name.js";

const TEXTS_REMEMBERED = 2000;
const LONGEST_REMEMBERED = 4000;

/** `digits` and `characters` are the text without what may part a number or a code. */
type CleanText = RedactedText & { bare?: { digits: string; characters: string } };

const cleanUnder = new WeakMap<KnownPeople, Record<Vetting, BoundedCache<CleanText>>>();

const bareForms = (text: string) => ({ digits: text.replace(/\D+/g, ""), characters: codeKey(text) });

/** Errs towards yes: a code or number counts wherever its characters follow one another. */
function mayMention(clean: CleanText, { nameWords, codes, numbers }: KnownPeople): boolean {
  const isName = (word: string): boolean => nameWords.has(word);
  if (clean.words?.some((word) => isName(word) || (word > "z" && withoutArabicParticle(word).some(isName))))
    return true;
  if (codes.size + numbers.size === 0) return false;
  clean.bare ??= bareForms(withAsciiDigits(clean.text));
  const { digits, characters } = clean.bare;
  return (
    [...numbers].some((number) => digits.includes(String(number))) ||
    [...codes.keys()].some((code) => characters.includes(code))
  );
}

/**
 * As `redactText`, but passages and stock sentences are read once, not in every request. A text that was clean stays
 * so until the register changes, or a request names someone whom it may mention.
 */
export function redactRecurring(text: string, vetting: Vetting, tools: TextTools): RedactedText {
  const { own, register } = tools.people;
  // A request's own places shield words that would otherwise go.
  if (own.places.size > 0 || text.length > LONGEST_REMEMBERED) return redactText(text, vetting, tools);
  let clean = cleanUnder.get(register);
  if (clean === undefined) {
    clean = { text: new BoundedCache(TEXTS_REMEMBERED), label: new BoundedCache(TEXTS_REMEMBERED) };
    cleanUnder.set(register, clean);
  }
  const known = clean[vetting].get(text);
  if (known !== undefined && !mayMention(known, own)) return known;
  const result = redactText(text, vetting, tools);
  if (result.count === 0) clean[vetting].set(text, result);
  return result;
}
