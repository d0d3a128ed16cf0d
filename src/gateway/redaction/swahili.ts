const SUBJECT = "ni|u|a|tu|m|mu|wa|i|li|ya|ki|vi|zi|ku|pa";
const NEGATIVE = "si|hu|ha|hatu|ham|hawa|hau|hai|hali|haya|haki|havi|hazi|haku|hapa";
const RELATIVE = "ye|o|yo|lo|cho|vyo|zo|po|ko";
const TENSED = `(?:${SUBJECT})(?:(?:na|li|taka|si)(?:${RELATIVE})|mesha|lisha|na|li|me|ta|ki|ka|nge|si)`;
const PREFIXES = [TENSED, `(?:${NEGATIVE})(?:ku|ja|ta)`, "ku|kuto|kw|hu"].map((form) => new RegExp(`^(?:${form})$`));
const PRESENT_NEGATIVE = new RegExp(`^(?:${NEGATIVE})$`);
const SUBJUNCTIVE = new RegExp(`^(?:${SUBJECT})?$`);
const OBJECTS = ["", "ni", "ku", "kw", "m", "mw", "tu", "wa", "u", "i", "li", "ya", "ki", "vi", "zi", "ji"];
const EXTENSIONS = /^(?:[ie]l?[ie]?|l[ie]|[ie]sh|[ie]z|l?[ie]k|k|an|w){0,3}$/;
const CONCORD = /^(?:m|mw|mu|wa|w|mi|my|ma|ji|j|ki|ch|vi|vy|n|ny|ku|kw|pa|p|y|l|z)?$/;
const SYLLABLES = /^(?:(?:[mn]?(?:ch|sh|dh|th|gh|ng|ny|[bdfghjklmnprstvwyz])[wy]?)?[aeiou]){2,}$/;
const UNMISTAKABLE = [
  /^(?:(?:ni|a|tu|wa|i|li|ya|vi|zi|u)(?:me|li|na)|ha(?:ya|i|zi|wa|li|tu|u|ki|vi)?(?:ku|ja|ta))(.{3,}a)$/,
  /^(?:(?:ya|zi|vi|i|tu)(?:ka|ki|ta)|ki(?:me|li|na)|ku)(.{4,}a)$/,
  new RegExp(`^(?:${SUBJECT})(?:na|li|si)(?:${RELATIVE})(.{3,}[aeiu])$`),
  /^(?:u(.{2,}aji)|vi(.{3,}[eiou]))$/,
];
const LONGEST_WORD = 28;

export type SwahiliLists = { words: ReadonlySet<string>; verbs: ReadonlySet<string>; adjectives: ReadonlySet<string> };

function hasRoot(stem: string, verbs: ReadonlySet<string>, shortest: number): boolean {
  return OBJECTS.some((object) => {
    if (!stem.startsWith(object)) return false;
    for (let end = object.length + shortest; end <= stem.length; end++) {
      if (verbs.has(stem.slice(object.length, end)) && EXTENSIONS.test(stem.slice(end))) return true;
    }
    return false;
  });
}

/** A subject prefix alone is not enough: Wambua and Mutua would be verbs. */
function isConjugated(word: string, verbs: ReadonlySet<string>): boolean {
  const ending = word.at(-1) ?? "";
  if (!"aeiu".includes(ending)) return false;
  for (let split = 0; split < Math.min(word.length - 1, 11); split++) {
    const prefix = word.slice(0, split);
    const stem = word.slice(split, -1);
    if (PREFIXES.some((form) => form.test(prefix)) && hasRoot(stem, verbs, split > 2 ? 1 : 2)) return true;
    if (ending === "i" && PRESENT_NEGATIVE.test(prefix) && hasRoot(stem, verbs, 2)) return true;
    const commands = (ending === "e" && SUBJUNCTIVE.test(prefix)) || (ending === "a" && split === 0);
    if (commands && (split === 0 ? stem.length > 2 && verbs.has(stem) : hasRoot(stem, verbs, 3))) return true;
  }
  return false;
}

export function isSwahili(word: string, { words, verbs, adjectives }: SwahiliLists): boolean {
  if (word.length > LONGEST_WORD) return false;
  const half = word.slice(word.length / 2);
  if (word === half + half && half.length > 3 && (words.has(half) || isSwahili(half, { words, verbs, adjectives })))
    return true;
  if (word.length > 4 && word.endsWith("ni") && words.has(word.slice(0, -2))) return true;
  for (const split of [0, 1, 2]) {
    if (adjectives.has(word.slice(split)) && CONCORD.test(word.slice(0, split))) return true;
  }
  return (
    isConjugated(word, verbs) ||
    isConjugated(word.replace(/(?<=a)(?:vyo|po|yo|je)$/, "").replace(/(?<=e)ni$/, ""), verbs)
  );
}

/** Long, or marked for tense. Shorter forms, such as a bare command, are as often names. */
export function isPlainlySwahili(word: string): boolean {
  return (
    word.length > 8 ||
    /^(?:(?:ni|u|a|tu|wa|i|li|ya|ki|vi|zi)(?:me|li|na|ta|ka)..|ha[a-z]{0,2}(?:ku|ja)|ku..|ma...)./.test(word)
  );
}

/** Not listed, but with prefixes and sounds that Swahili words have and names hardly ever do. */
export function looksSwahili(word: string): boolean {
  if (word.length > LONGEST_WORD) return false;
  return UNMISTAKABLE.some((form) => SYLLABLES.test(form.exec(word)?.slice(1).join("") ?? ""));
}
