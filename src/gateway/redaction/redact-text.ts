import { findIdentifiers } from "./find-identifiers.js";
import { findNames } from "./find-names.js";
import { UNIT_NEXT } from "./identifier-patterns.js";
import type { Acquaintance } from "./known-people.js";
import { plainText, withAsciiDigits } from "./normalise.js";
import { PLACEHOLDER, type Span } from "./placeholders.js";
import { FACT, IS, KNOWN, type Vocabulary } from "./vocabulary.js";
import type { Vetting } from "./word-as-name.js";
import { type Word, wordsOf } from "./words-of.js";

export type TextTools = {
  vocabulary: Vocabulary;
  people: Acquaintance;
  /** The names of the symptoms that a text reports. */
  symptomsIn(text: string): string[];
  /** The share of unknown words from which a text is withheld whole. */
  withhold_above: number;
};

/** `words`, folded, are given for a text in which nothing was found. */
export type RedactedText = { text: string; count: number; withheld: boolean; words?: string[] };

/** Marks where an unknown word stands. */
const UNKNOWN = "\u0002";
const SENTENCE_END = /[.;!?] |\n/;
const FEWEST_WORDS_WITHHELD = 4;
// Chinese or Thai has no spaces, so there a sentence is one long word.
const LONGEST_PLAIN_WORD = 12;

function replaceSpans(text: string, spans: Span[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, replacement } of spans.toSorted((one, other) => one.start - other.start)) {
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}

/** In a language that the lists do not hold, the few words that look known may well be names. */
function cannotBeVetted(words: Word[], share: number): boolean {
  const unknown = words.filter((word) => !(word.kind & (KNOWN | IS.name)) && !word.marked);
  const enough =
    unknown.length >= FEWEST_WORDS_WITHHELD ||
    unknown.some((word) => word.text.length > LONGEST_PLAIN_WORD && word.folded > "\u0e00");
  return enough && unknown.length > words.length * share;
}

/** The dates, codes, measurements and agronomic words of a redacted text. */
function factsOf(redacted: string, words: Word[]): string[] {
  const figures = [...withAsciiDigits(redacted).matchAll(/(?<![\w./:-])(?:[A-Z]{1,5}[- ]?)?\d[\d./:-]*/g)].flatMap(
    ({ 0: figure, index }) => {
      const end = index + figure.length;
      const unit = UNIT_NEXT.exec(redacted.slice(end, end + 12))?.[0] ?? "";
      return unit !== "" || /\d[/-]\d|^[A-Z]/.test(figure) ? [redacted.slice(index, end) + unit] : [];
    },
  );
  const terms = words.filter((word) => word.replacement === null && word.kind & FACT && word.text.length > 3);
  return [...terms.map((word) => word.text), ...figures];
}

function noted(label: string, items: string[]): string {
  return items.length === 0 ? "" : ` (${label}: ${[...new Set(items)].join(", ")})`;
}

export function redactText(input: string, vetting: Vetting, tools: TextTools): RedactedText {
  const text = plainText(input);
  const identifiers = findIdentifiers(withAsciiDigits(text), tools.people);
  const words = wordsOf(identifiers.rest, tools.vocabulary, tools.people);
  const spans = [...identifiers.spans, ...findNames(words, identifiers.rest, tools.people, vetting)];
  if (spans.length === 0) return { text, count: 0, withheld: false, words: words.map((word) => word.folded) };
  const redacted = replaceSpans(text, spans);
  if (!words.some((word) => word.replacement === PLACEHOLDER.word && !word.capital)) {
    return { text: redacted, count: spans.length, withheld: false };
  }
  // Mr Frost must not come back as a symptom.
  const unknownWords = spans.map((span) =>
    span.replacement === PLACEHOLDER.word ? { ...span, replacement: UNKNOWN + text.slice(span.start, span.end) } : span,
  );
  const nameless = replaceSpans(text, unknownWords);
  if (cannotBeVetted(words, tools.withhold_above)) {
    const kept = noted("symptoms", tools.symptomsIn(nameless)) + noted("mentions", factsOf(redacted, words));
    return { text: PLACEHOLDER.text + kept, count: spans.length, withheld: true };
  }
  // The symptom matcher reads misspellings that the vocabulary does not.
  const symptomsBeside = (mark: string, whole: string): string[] =>
    whole.split(SENTENCE_END).flatMap((sentence) => (sentence.includes(mark) ? tools.symptomsIn(sentence) : []));
  const symptoms = symptomsBeside(UNKNOWN, nameless);
  const left = symptoms.length === 0 ? [] : symptomsBeside(PLACEHOLDER.word, redacted);
  const lost = symptoms.filter((symptom) => !left.includes(symptom));
  return { text: redacted + noted("symptoms", lost), count: spans.length, withheld: false };
}
