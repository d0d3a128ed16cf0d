import { editDistance } from "../../catalogue/edit-distance.js";
import { isEnglishWord } from "../../catalogue/english-words.js";
import type { Edition } from "../document.js";
import { Terms } from "./terms.js";

/** `row` counts passages through all the editions. `coverage` is the share of the query's weight that was matched. */
export type KeywordHit = { row: number; score: number; coverage: number; matched: number };
export type KeywordScores = {
  /** Rows that matched, best first. */ best: number[];
  at(row: number): KeywordHit;
};

/** Passages' terms, end to end, and where each passage ends. */
type Analysed = { terms: Uint32Array; ends: Uint32Array };
type Alternative = { term: number; weight: number };

// BM25's usual constants.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
const RELATIVE_WEIGHT = 0.8;
/** A question's words are often spread over a short document's sections. */
const DOCUMENT_SHARE = 0.5;
/** In a longer one, words in different sections say nothing of each other. */
const PASSAGES_TO_A_STRETCH = 6;
const MOST_QUERY_TERMS = 48;

/** Numbers the terms, and remembers each edition's, so that a change to one document analyses only that one. */
export class Vocabulary {
  readonly terms = new Terms();
  readonly ids = new Map<string, number>();
  private readonly idOfWord = new Map<string, number>();
  private readonly analysed = new WeakMap<Edition, Analysed>();

  analyse(edition: Edition): Analysed {
    const known = this.analysed.get(edition);
    if (known !== undefined) return known;
    const terms: number[] = [];
    const ends = Uint32Array.from(edition.passages, ({ heading, text }) => {
      // The title counts twice.
      for (const word of Terms.words(`${edition.title} ${edition.title} ${heading ?? ""} ${text}`)) {
        const id = this.idOfWord.get(word) ?? this.learn(word);
        if (id >= 0) terms.push(id);
      }
      return terms.length;
    });
    const analysed = { terms: Uint32Array.from(terms), ends };
    this.analysed.set(edition, analysed);
    return analysed;
  }

  private learn(word: string): number {
    const term = this.terms.termOf(word);
    if (term !== "" && !this.ids.has(term)) this.ids.set(term, this.ids.size);
    const id = this.ids.get(term) ?? -1;
    this.idOfWord.set(word, id);
    return id;
  }
}

function at(values: Uint32Array | Float32Array | Uint8Array, index: number): number {
  return values[index] ?? 0;
}

/** BM25 over units of text: passages, or stretches of them. */
class Units {
  readonly score: Float32Array;
  readonly covered: Float32Array;
  readonly matched: Uint8Array;
  private readonly frequency: Float32Array;
  private readonly strength: Float32Array;
  private readonly damping: Float32Array;
  private touched: number[] = [];

  constructor(lengths: Float32Array) {
    const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
    this.damping = lengths.map((length) => SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / mean));
    this.score = new Float32Array(lengths.length);
    this.covered = new Float32Array(lengths.length);
    this.frequency = new Float32Array(lengths.length);
    this.strength = new Float32Array(lengths.length);
    this.matched = new Uint8Array(lengths.length);
  }

  reset(): void {
    for (const values of [this.score, this.covered, this.matched]) values.fill(0);
  }

  /** One occurrence of the query's current word, or of something that stands in for it. */
  count(unit: number, weight: number): void {
    if (this.frequency[unit] === 0) this.touched.push(unit);
    this.frequency[unit] = at(this.frequency, unit) + weight;
    if (weight > at(this.strength, unit)) this.strength[unit] = weight;
  }

  endWord(rarity: number): void {
    for (const unit of this.touched) {
      const frequency = at(this.frequency, unit);
      const worth = rarity * at(this.strength, unit);
      this.score[unit] = at(this.score, unit) + (worth * frequency) / (frequency + at(this.damping, unit));
      this.covered[unit] = at(this.covered, unit) + worth;
      this.matched[unit] = at(this.matched, unit) + 1;
      this.frequency[unit] = 0;
      this.strength[unit] = 0;
    }
    this.touched = [];
  }
}

/** An inverted index in flat arrays. It is rebuilt when the library changes. */
export class KeywordIndex {
  /** Where each term's rows start in `rows`. A row appears once for each occurrence. */
  private readonly starts: Uint32Array;
  private readonly rows: Uint32Array;
  private readonly passagesWith: Uint32Array;
  private readonly stretchOf: Uint32Array;
  private readonly passages: Units;
  private readonly stretches: Units;

  constructor(
    private readonly vocabulary: Vocabulary,
    editions: Edition[],
  ) {
    const analysed = editions.map((edition) => vocabulary.analyse(edition));
    this.starts = new Uint32Array(vocabulary.ids.size + 1);
    for (const { terms } of analysed) for (const term of terms) this.starts[term + 1] = at(this.starts, term + 1) + 1;
    for (let term = 1; term < this.starts.length; term++)
      this.starts[term] = at(this.starts, term) + at(this.starts, term - 1);

    this.rows = new Uint32Array(this.starts.at(-1) ?? 0);
    this.passagesWith = new Uint32Array(vocabulary.ids.size);
    const next = this.starts.slice();
    const lengths: number[] = [];
    const stretchOf: number[] = [];
    const stretchLengths: number[] = [];
    for (const { terms, ends } of analysed) {
      for (const [passage, end] of ends.entries()) {
        const start = passage === 0 ? 0 : at(ends, passage - 1);
        const row = lengths.push(end - start) - 1;
        stretchLengths.push((passage % PASSAGES_TO_A_STRETCH === 0 ? 0 : (stretchLengths.pop() ?? 0)) + end - start);
        stretchOf.push(stretchLengths.length - 1);
        for (let position = start; position < end; position++) {
          const term = at(terms, position);
          const slot = at(next, term);
          if (slot === this.starts[term] || this.rows[slot - 1] !== row)
            this.passagesWith[term] = at(this.passagesWith, term) + 1;
          this.rows[slot] = row;
          next[term] = slot + 1;
        }
      }
    }
    this.stretchOf = Uint32Array.from(stretchOf);
    this.passages = new Units(Float32Array.from(lengths));
    this.stretches = new Units(Float32Array.from(stretchLengths));
  }

  /** Scores run from 0 to 1. They are valid until the next search. */
  search(query: string, allowed: Uint8Array, limit: number): KeywordScores {
    const { passages, stretches, stretchOf } = this;
    passages.reset();
    stretches.reset();
    const words = new Map(Terms.words(query).map((word) => [this.vocabulary.terms.termOf(word), word]));
    words.delete("");
    let weight = 0;
    for (const [term, word] of [...words].slice(0, MOST_QUERY_TERMS)) {
      const alternatives = this.alternativesTo(term, word);
      // A rare word for a common thing is as common as the thing.
      const rarity = this.rarity(
        Math.max(0, ...alternatives.map((each) => at(this.passagesWith, each.term) * each.weight ** 3)),
      );
      weight += rarity;
      for (const alternative of alternatives) {
        for (
          let slot = at(this.starts, alternative.term), end = at(this.starts, alternative.term + 1);
          slot < end;
          slot++
        ) {
          const row = at(this.rows, slot);
          passages.count(row, alternative.weight);
          stretches.count(at(stretchOf, row), alternative.weight);
        }
      }
      passages.endWord(rarity);
      stretches.endWord(rarity);
    }

    const blend = (own: Float32Array, wider: Float32Array, row: number): number =>
      ((1 - DOCUMENT_SHARE) * at(own, row) + DOCUMENT_SHARE * at(wider, at(stretchOf, row))) / (weight || 1);
    const scoreOf = (row: number): number => blend(passages.score, stretches.score, row);
    const bestOf = (rows: number[]): number[] => rows.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, limit);
    let best: number[] = [];
    let floor = 0;
    for (let row = 0; row < allowed.length; row++) {
      if (allowed[row] === 0 || passages.matched[row] === 0 || scoreOf(row) <= floor || best.push(row) < limit * 2)
        continue;
      best = bestOf(best);
      floor = scoreOf(best.at(-1) ?? 0);
    }
    return {
      best: bestOf(best),
      at: (row) => ({
        row,
        score: scoreOf(row),
        coverage: blend(passages.covered, stretches.covered, row),
        matched: at(passages.matched, row),
      }),
    };
  }

  private rarity(passagesWith: number): number {
    const total = this.stretchOf.length;
    // Capped, so that in a large library one unknown word does not outweigh the rest of a question.
    const seen = Math.max(passagesWith, 1, total / 1000);
    return Math.log(1 + (total - seen + 1) / (seen + 0.5));
  }

  private alternativesTo(term: string, written: string): Alternative[] {
    const indexed = (word: string, weight: number): Alternative[] => {
      const id = this.vocabulary.ids.get(word);
      return id !== undefined && at(this.passagesWith, id) > 0 ? [{ term: id, weight }] : [];
    };
    const relatives = this.vocabulary.terms.relativesOf(term).flatMap((other) => indexed(other, RELATIVE_WEIGHT));
    const known = [...indexed(term, 1), ...relatives];
    if (known.length > 0 || isEnglishWord(written)) return known;
    return this.respellings(term).flatMap((other) => indexed(other, RELATIVE_WEIGHT));
  }

  private respellings(term: string): string[] {
    if (!/^\p{L}{5,}$/u.test(term)) return [];
    const near: string[] = [];
    for (const other of this.vocabulary.ids.keys()) {
      if (other[0] !== term[0] || Math.abs(other.length - term.length) > 1 || Math.max(other.length, term.length) < 6)
        continue;
      if (editDistance(term, other) === 1) near.push(other);
    }
    return near;
  }
}
