import * as cues from "./name-cues.js";
import { among, describesSomething, isCaseless, isCue, needsPerson, type Setting } from "./setting.js";
import { FACT, IS } from "./vocabulary.js";
import type { Word } from "./words-of.js";

/** `text` is people's free words, where an unknown word is taken for a name. In a `label` it needs a sign of being one. */
export type Vetting = "text" | "label";

const ENDS_AS_NOUN = /(?:[st]ions?|ing|ness|ment|osis|ity|age|ure)$/;
/** The prefixes of Swahili's nouns for people: mkulima, mwalimu. */
const PERSON_NOUN = /^m[^ai]/;
/** Swahili verbs whose subject is a thing. */
const IT_DOES = /^(?:i|zi|li|ya|u|ki|vi)(?:me|li|na|ta)/;

/** A rare word may be a name, though not in "Desiccation noted". */
function isNameLike({ kind, folded }: Word): boolean {
  return (kind & IS.possibleName) !== 0 || ((kind & (IS.rareEnglish | IS.guessed)) !== 0 && !ENDS_AS_NOUN.test(folded));
}

function acts(verb: Word | undefined): boolean {
  return needsPerson(verb) || (among(cues.DOING, verb) && !among(cues.BEING_OR_HAVING, verb));
}

function owns({ word, before, twoBefore }: Setting): boolean {
  if (word.possessive) return true;
  return isCaseless(word) ? among(cues.OWNED, before) : among(cues.OF, before) && among(cues.OWNED, twoBefore);
}

function endsPhrase({ after }: Setting): boolean {
  return after === undefined || after.replacement !== null || (after.kind & IS.grammar) !== 0;
}

/** Whether the words around it leave room for little but a person, whatever its case. */
function standsForPerson(setting: Setting): boolean {
  const { before, after } = setting;
  if (acts(after) || among(cues.DOING_FIRST, before)) return true;
  return (owns(setting) || among(cues.ADDRESSING, before)) && !((after?.kind ?? 0) & IS.agronomy);
}

/** Frost, Mvua or June: a fact is given up only on strong signs. */
function factIsName(setting: Setting): boolean {
  const { word, before, after } = setting;
  if (word.kind & IS.calendar && among(cues.TIMING, before) && !owns(setting)) return false;
  if (among(cues.SPEECH, after)) return true;
  if (word.kind & (IS.place | IS.calendar))
    return (
      acts(after) ||
      among(cues.ADDRESSING, before) ||
      among(cues.ROLES, before) ||
      (word.marked && owns(setting) && !(word.kind & IS.place))
    );
  if (isCaseless(word)) return among(cues.SPEECH, before) || among(cues.ROLES, before);
  if (describesSomething(setting)) return false;
  if (word.capital && (needsPerson(after) || word.possessive)) return true;
  const placed = among(cues.ROLES, before) || among(cues.LEADING, before) || among(cues.DOING, after);
  return word.marked && (placed || standsForPerson(setting));
}

/** Rose, Safari or Okelo: a name unless it reads as a word. */
function commonWordIsName(setting: Setting): boolean {
  const { word, before, after } = setting;
  if (word.kind & IS.grammar)
    return word.marked
      ? among(cues.ROLES, before) || standsForPerson(setting)
      : word.capital && among(cues.SPEECH, after);
  if (word.kind & FACT) return factIsName(setting);
  if (word.folded === "will") return word.marked || among(cues.SPEECH, after);
  if (word.marked || among(cues.ROLES, before) || standsForPerson(setting)) return true;
  const alone = endsPhrase(setting);
  if (isCaseless(word)) return among(cues.LEADING, before) && alone;
  if (!(word.kind & IS.english)) {
    // "Safari ya lori" opens a sentence as a word, and in capitals so may any Luo verb.
    return (
      word.capital &&
      word.text !== word.text.toUpperCase() &&
      !among(cues.OF, after) &&
      !IT_DOES.test(after?.folded ?? "")
    );
  }
  // So do "Bright spots" and "Gentle rain".
  const describes = !alone && !after?.folded.endsWith("ed");
  return (word.capital && !describes) || (among(cues.LEADING, before) && alone && after?.folded !== "to");
}

/** A capital inside a sentence, on a word that begins no term such as "Severe blight" or "Line 4". */
function hasNamesCapital({ word, before, after }: Setting): boolean {
  if (word.counted && word.kind & IS.english) return false;
  if (isNameLike(word) || !(word.kind & IS.english)) return true;
  const inTerm = [before, after].some((other) => other?.capital && other.marked && !(other.kind & IS.name));
  const follows = among(cues.LEADING, before) || among(cues.OF, before) || among(cues.ADDRESSING, before);
  return (
    follows &&
    !inTerm &&
    word.text !== word.text.toUpperCase() &&
    (after === undefined || (after.kind & IS.grammar) !== 0)
  );
}

/** Whether a word of the lists is used here as someone's name. */
export function knownIsName(setting: Setting, vetting: Vetting): boolean {
  const { word, before, after } = setting;
  if (isCue(word) || word.text.length === 1) return false;
  if (among(cues.TITLES, before) && !(word.kind & IS.grammar && !word.capital)) return true;
  if (word.capital && word.gap !== " " && among(cues.NAMING, before) && !(word.kind & FACT)) return true;
  if (word.kind & IS.commonName) return commonWordIsName(setting);
  if (word.kind & FACT) return (word.kind & IS.possibleName) !== 0 && word.capital && factIsName(setting);
  if (word.kind & IS.grammar)
    return word.marked && vetting === "text" && !(word.kind & IS.english) && word.text.length > 2;

  const couldBe = isNameLike(word);
  const noun = word.kind & IS.english && !/(?:ly|ed|ing)$/.test(word.folded);
  if (among(cues.ROLES, before) && (word.marked || ((couldBe || noun) && among(cues.SPEECH, after)))) return true;
  if (word.kind === IS.guessed && couldBe && (owns(setting) || (needsPerson(after) && !needsPerson(word)))) return true;
  if (word.kind === IS.guessed && isCaseless(word) && (among(cues.SPEECH, before) || acts(after))) return true;
  // In "قال X إن", only the speaker fits.
  if (among(cues.DOING_FIRST, before) && after?.folded === "ان" && !word.folded.startsWith("ال")) return true;
  if (couldBe && word.capital && (word.possessive || among(cues.SPEECH, after))) return true;
  if (vetting === "label") return false;
  if (word.kind & IS.possibleName) {
    if (standsForPerson(setting) || (isCaseless(word) && among(cues.ROLES, before))) return true;
  }
  if (word.marked) return hasNamesCapital(setting) || standsForPerson(setting);
  if (!word.capital || needsPerson(word)) return false;
  if (couldBe) return among(cues.DOING, after) || needsPerson(after);
  if (word.kind & IS.english) return needsPerson(after) && !among(cues.SPEECH, after);
  return !PERSON_NOUN.test(word.folded) && acts(after);
}
