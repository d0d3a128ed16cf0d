import { BoundedCache } from "./bounded-cache.js";
import { editDistance } from "./edit-distance.js";
import { isEnglishWord } from "./english-words.js";

const ENDINGS = ["s", "es", "ed", "ing", "ish", "y", "ness", "iness", "ened", "ening"];
const SHORTEST_CORRECTED = 5;
const LONGEST_WORD = 24;

/** What a word might be without its ending: "spotty" gives "spott", "spotte" and "spot". */
function stemsOf(word: string): string[] {
  return ENDINGS.filter((ending) => word.endsWith(ending) && word.length - ending.length >= 3).flatMap((ending) => {
    const stem = word.slice(0, -ending.length);
    if (ending === "s") return [stem];
    return [stem, `${stem}e`, ...(stem.at(-1) === stem.at(-2) ? [stem.slice(0, -1)] : [])];
  });
}

function consonantsOf(word: string): string {
  return word.replace(/[aeiouy]/g, "");
}

/** Short words are a letter away from too many others, so they may lose, gain or swap one, but keep their consonants. */
function isMisspelling(written: string, known: string): boolean {
  if (written[0] !== known[0] || known.length < SHORTEST_CORRECTED) return false;
  const allowed = Math.min(written.length, known.length) >= 9 ? 2 : 1;
  if (Math.abs(written.length - known.length) > allowed || editDistance(written, known) > allowed) return false;
  if (written.length >= 7 || written.length !== known.length) return true;
  return consonantsOf(written) === consonantsOf(known) || [...written].sort().join() === [...known].sort().join();
}

/** Reads written words as the words that phrases are made of. */
export class Lexicon {
  private readonly known = new Map<string, string>();
  private readonly ordinary: ReadonlySet<string>;
  private readonly guesses = new BoundedCache<string[]>(20_000);
  private spellings: [written: string, word: string][] | null = null;

  constructor(synonyms: Readonly<Record<string, string[]>>, ordinary: string[]) {
    this.ordinary = new Set(ordinary);
    for (const [word, others] of Object.entries(synonyms)) {
      for (const written of [word, ...others]) this.known.set(written, word);
    }
  }

  /** Adds a word of a phrase, and gives the word that stands for it. */
  learn(written: string): string {
    const word = this.known.get(written) ?? written;
    this.known.set(written, word);
    return word;
  }

  /** No word if it is unknown; two if they were run together. */
  read(written: string): string[] {
    const word = this.known.get(written);
    if (word !== undefined) return [word];
    if (this.ordinary.has(written) || written.length > LONGEST_WORD) return [];
    return this.guesses.remember(written, () => {
      const form = this.inflected(written);
      if (form !== undefined) return [form];
      if (written.length < SHORTEST_CORRECTED || isEnglishWord(written)) return [];
      const guess = this.corrected(written);
      return guess === undefined ? this.parted(written) : [guess];
    });
  }

  private inflected(written: string): string | undefined {
    const stem = [written, ...stemsOf(written)].find((candidate) => this.known.has(candidate));
    const word = stem === undefined ? undefined : this.known.get(stem);
    // "noted" and "notes" are no forms of "not".
    return word === "no" ? undefined : word;
  }

  private corrected(written: string): string | undefined {
    this.spellings ??= [...this.known]
      .filter(([, word]) => word !== "no")
      .flatMap(([form, word]) => {
        const stem = form.replace(/e$/, "");
        return [form, `${form}s`, `${stem}ed`, `${stem}ing`].map((spelling): [string, string] => [spelling, word]);
      });
    return this.spellings.find(([spelling]) => isMisspelling(written, spelling))?.[1];
  }

  private parted(written: string): string[] {
    for (let cut = 3; cut <= written.length - 4; cut++) {
      const first = this.known.get(written.slice(0, cut));
      const second = this.inflected(written.slice(cut));
      if (first !== undefined && second !== undefined) return [first, second];
    }
    return [];
  }
}
