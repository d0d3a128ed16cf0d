const ASCII = /^[\0-\x7f]*$/;
// Joiners inside an emoji stay; anywhere else an invisible character can only hide a word from the lists.
const INVISIBLE = /(?<!\p{Extended_Pictographic}|\ufe0f)\p{Cf}|(?!\u200d)\p{Cf}/gu;
const STYLED = /[\u24b6-\u24ea\uff01-\uff5e\ufb50-\ufdf2\ufe70-\ufefc\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f149}]+/gu;
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0670|\u0640|['’ʼ]/g;
const PLAIN_ARABIC = /^[\u0627\u0628\u062a-\u063a\u0641-\u064a]+$/;
const LOOK_ALIKES = /(?![0-9])\p{Nd}|[\u066b\u066c\u066a\u060c\u00a0\u2000-\u200a\u202f\u2010-\u2015\u2212]/gu;
const ASCII_OF: Record<string, string> = { "\u066b": ".", "\u066c": ",", "\u066a": "%", "\u060c": "," };

/** The text as it will leave. Not NFKC throughout, which would turn m² into m2. */
export function plainText(text: string): string {
  return ASCII.test(text) ? text : text.replace(INVISIBLE, "").replace(STYLED, (styled) => styled.normalize("NFKC"));
}

function asciiOf(character: string): string {
  if (!/\p{Nd}/u.test(character)) return ASCII_OF[character] ?? (/\s/.test(character) ? " " : "-");
  // Unicode lays out every script's digits from zero to nine, in a row.
  const point = character.codePointAt(0) ?? 0;
  let zero = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((point - zero) % 10).repeat(character.length);
}

const asciiSeen = new Map<string, string>();

/** The same length as the text, so that a match in one is a span of the other, with ASCII digits, dashes and spaces. */
export function withAsciiDigits(text: string): string {
  if (ASCII.test(text)) return text;
  return text.replace(LOOK_ALIKES, (character) => {
    const ascii = asciiSeen.get(character) ?? asciiOf(character);
    asciiSeen.set(character, ascii);
    return ascii;
  });
}

/** A word as the lists hold it: lower case, without accents, vowel marks or apostrophes. */
export function foldWord(word: string): string {
  if (ASCII.test(word)) return word.toLowerCase().replaceAll("'", "");
  if (PLAIN_ARABIC.test(word)) return word;
  return word.normalize("NFKD").toLowerCase().replace(ACCENTS, "").replaceAll("ة", "ه");
}

export const WORD = /[\p{L}\p{M}]{1,64}(?:['’][\p{L}\p{M}]{1,64}){0,3}/gu;

export function foldedWords(text: string): string[] {
  return (text.match(WORD) ?? []).map(foldWord);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(foldedWords(words));
}
