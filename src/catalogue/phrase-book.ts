import type { Lexicon } from "./lexicon.js";

/** A word of the text. `word` is null when no phrase uses it. */
export type Token = { written: string; word: string | null; link: "or" | "and" | "but" | "comma" | null };

export type Meaning = { symptom: string } | "denies_next" | "denies_previous" | "ignore";
export type Found = { meaning: Meaning; at: number[]; first: number; last: number };

type Phrase = { words: string[]; meaning: Meaning; exact: boolean; ordered: boolean };

/** How far apart the first and last words of a phrase may be. */
const REACH = 5;

function expand(choices: string[][]): string[][] {
  return choices.reduce<string[][]>(
    (phrases, words) => phrases.flatMap((phrase) => words.map((word) => [...phrase, word])),
    [[]],
  );
}

/** Finds phrases in a text, in time linear in its length. */
export class PhraseBook {
  private readonly byFirstWord = new Map<string, Phrase[]>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly shared: ReadonlySet<string>,
  ) {}

  add(pattern: string, meaning: Meaning): void {
    const exact = pattern.startsWith("=");
    const slots = pattern.replace(/^=/, "").toLowerCase().split(/\s+/);
    for (const words of expand(slots.map((slot) => slot.split("|").map((word) => this.lexicon.learn(word))))) {
      const phrase = { words, meaning, exact, ordered: exact || words.includes("no") };
      for (const first of new Set(phrase.ordered ? words.slice(0, 1) : words)) {
        const phrases = this.byFirstWord.get(first) ?? [];
        phrases.push(phrase);
        this.byFirstWord.set(first, phrases);
      }
    }
  }

  /** In the order of the text. Where phrases compete for a word, the longer wins, then the tighter. */
  find(tokens: Token[]): Found[] {
    const candidates = tokens.flatMap((token, first) =>
      (this.byFirstWord.get(token.word ?? "") ?? []).flatMap((phrase) => {
        const at = this.place(phrase, tokens, first);
        if (at === null) return [];
        const last = at.at(-1) ?? first;
        const own = phrase.words.filter((word) => !this.shared.has(word)).length;
        const length = phrase.exact ? at.length + 0.1 : own + (at.length - own) / 2;
        const rank = length * 100 - (last - first) - (phrase.words.includes("no") ? 0.5 : 0);
        return [{ meaning: phrase.meaning, at, first, last, rank }];
      }),
    );
    const taken = new Set<number>();
    const found: Found[] = [];
    for (const candidate of candidates.sort((a, b) => b.rank - a.rank)) {
      if (candidate.at.some((index) => taken.has(index))) continue;
      for (const index of candidate.at) if (!this.shared.has(tokens[index]?.word ?? "")) taken.add(index);
      found.push(candidate);
    }
    return found.sort((a, b) => a.first - b.first);
  }

  private place(phrase: Phrase, tokens: Token[], first: number): number[] | null {
    const wanted = [...phrase.words];
    const at: number[] = [];
    for (let index = first; index <= first + REACH && wanted.length > 0; index++) {
      const token = tokens[index];
      if (token === undefined) break;
      const slot = wanted.indexOf(token.word ?? "");
      if (slot === 0 || (slot > 0 && !phrase.ordered)) {
        wanted.splice(slot, 1);
        at.push(index);
      } else if (phrase.exact || token.link !== null || token.word === "no") break;
      else if (phrase.ordered && token.word !== null && !this.isFiller(token.word)) break;
    }
    return wanted.length === 0 ? at : null;
  }

  /** A word that starts no phrase says nothing that a denial could be about. */
  private isFiller(word: string): boolean {
    return !this.byFirstWord.has(word);
  }
}
