import { withoutArabicParticle } from "./affixes.js";
import { type Acquaintance, type KnownPeople, nameKey } from "./known-people.js";
import { PARTICLES, ROLES, TITLES } from "./name-cues.js";
import { PLACEHOLDER } from "./placeholders.js";
import { FACT, IS } from "./vocabulary.js";
import type { Word } from "./words-of.js";

const LONGEST_NAME = 5;

/** A farm may be registered as "Green Leaf", and those words in a note are still about leaf. */
function readsAsWords(run: Word[]): boolean {
  return run.every((word) => word.kind & (FACT | IS.grammar)) && !run.every((word) => word.capital);
}

function markWholeNames(words: Word[], known: KnownPeople, people: Acquaintance): number {
  let found = 0;
  for (let index = 0; index < words.length; index++) {
    const run: Word[] = [];
    for (let word = words[index]; word && run.length < LONGEST_NAME; word = words[index + run.length]) {
      if (!known.nameWords.has(word.folded) || word.replacement !== null) break;
      if (run.length > 0 && !word.joined && word.gap !== ", ") break;
      run.push(word);
    }
    for (; run.length > 1; run.pop()) {
      const who = known.names.get(nameKey(run.map((word) => word.folded)));
      if (who === undefined || readsAsWords(run)) continue;
      const placeholder = people.placeholderOf(who);
      for (const word of run) word.replacement = placeholder;
      found++;
      break;
    }
  }
  return found;
}

/** Marks whole names, in any order of their words, and says how many there were. */
export function markKnownWholeNames(words: Word[], people: Acquaintance): number {
  return [people.own, people.register]
    .filter((known) => known.names.size > 0)
    .reduce((found, known) => found + markWholeNames(words, known, people), 0);
}

/** Marks single words of known names. One that is also an everyday word is left for its context to decide. */
export function markKnownNameWords(words: Word[], people: Acquaintance): void {
  if (people.own.nameWords.size + people.register.nameWords.size === 0) return;
  for (const word of words) {
    if (word.replacement !== null) continue;
    const forms =
      word.kind & (FACT | IS.grammar) ? [word.folded] : [word.folded, ...withoutArabicParticle(word.folded)];
    const own = forms.map((form) => people.own.nameWords.get(form)).find((who) => who !== undefined);
    if (own === undefined && !forms.some((form) => people.register.nameWords.has(form))) continue;
    if (ROLES.has(word.folded) || TITLES.has(word.folded) || PARTICLES.has(word.folded)) continue;
    const plainEnglish = word.kind & IS.english && !(word.kind & (IS.rareEnglish | IS.name | IS.possibleName));
    const everyday = word.kind & (FACT | IS.grammar) || (own === undefined && plainEnglish && !word.marked);
    if (everyday) word.kind |= IS.commonName;
    else word.replacement = own === undefined ? PLACEHOLDER.name : people.placeholderOf(own);
  }
}
