import { BoundedCache } from "../catalogue/bounded-cache.js";
import type { KnowledgeSettings } from "../config/knowledge-settings.js";
import type { Edition, Passage } from "./document.js";
import { type KeywordHit, KeywordIndex, type Vocabulary } from "./keyword/keyword-index.js";
import type { Neighbour } from "./vector-stores/vector-store.js";

export type Ranked = { edition: Edition; passage: Passage; score: number };
export type Scope = { editions: Edition[]; allowed: Uint8Array };

type Candidate = Ranked & { row: number; relevant: boolean };

/** Passages that each ranking puts forward. */
export const CANDIDATES = 200;

/** Times the least coverage that is asked of 1, 2 and more matching words: one word in common is mostly chance. */
const COVERAGE_ASKED = [2, 1.2, 0.75];
const ALL_THE_WORDS = 0.85;
/** Times the least similarity that is asked of a passage with no matching word, with a few, and with enough. */
const NEARNESS_ASKED = { alone: 1.3, withAWord: 1, withEnoughWords: 0.4 };
/** What an added passage gains, as a share of its score, by naming the subject of the best starter entry. */
const SAME_SUBJECT_GAIN = 1.5;

/** `near` is the similarity as a multiple of the least one, or null in keyword search. */
function isRelevant({ coverage, matched }: KeywordHit, near: number | null, leastCoverage: number): boolean {
  const enoughWords =
    coverage >= leastCoverage * (COVERAGE_ASKED[Math.min(matched, 3) - 1] ?? Number.POSITIVE_INFINITY);
  if (near === null) return enoughWords;
  const asked = NEARNESS_ASKED[enoughWords ? "withEnoughWords" : matched > 0 ? "withAWord" : "alone"];
  return near >= asked || coverage >= ALL_THE_WORDS;
}

/** The library at one moment, ready to be searched. */
export class LibraryView {
  private readonly keywords: KeywordIndex;
  private readonly rows: Omit<Ranked, "score">[] = [];
  private readonly spans = new Map<string, { first: number; length: number }>();
  private readonly scopes = new BoundedCache<Scope>(64);

  constructor(
    readonly editions: Edition[],
    vocabulary: Vocabulary,
  ) {
    this.keywords = new KeywordIndex(vocabulary, editions);
    for (const edition of editions) {
      this.spans.set(edition.key, { first: this.rows.length, length: edition.passages.length });
      for (const passage of edition.passages) this.rows.push({ edition, passage });
    }
  }

  /** No domains means all of them. */
  scope(domains: string[]): Scope {
    return this.scopes.remember(domains.join(), () => {
      const editions = this.editions.filter(({ domain }) => domains.length === 0 || domains.includes(domain));
      const allowed = new Uint8Array(this.rows.length);
      for (const { key, passages } of editions) {
        const first = this.spans.get(key)?.first ?? 0;
        allowed.fill(1, first, first + passages.length);
      }
      return { editions, allowed };
    });
  }

  /** The relevant passages, best first: by keywords alone, or fused with `neighbours` where there are any. */
  rank(query: string, { allowed }: Scope, neighbours: Neighbour[] | null, settings: KnowledgeSettings): Ranked[] {
    const words = this.keywords.search(query, allowed, CANDIDATES);
    const similarities = new Map<number, number>();
    for (const { key, passage, similarity } of neighbours ?? []) {
      const span = this.spans.get(key);
      if (span !== undefined && passage < span.length) similarities.set(span.first + passage, similarity);
    }
    const { meaning_weight, min_coverage, starter_weight, embedding } = settings;
    // A passage that the vector store did not put forward is at most as near as the last that it did.
    const farthest = neighbours?.at(-1)?.similarity ?? 0;

    const ranked: Candidate[] = [];
    for (const row of new Set([...words.best, ...similarities.keys()])) {
      const hit = words.at(row);
      const found = this.rows[row];
      const similarity = Math.max(0, similarities.get(row) ?? farthest);
      const near = similarities.has(row) ? similarity / embedding.min_similarity : 0;
      const relevant = isRelevant(hit, neighbours === null ? null : near, min_coverage);
      if (found === undefined) continue;
      const score = neighbours === null ? hit.score : meaning_weight * similarity + (1 - meaning_weight) * hit.score;
      ranked.push({
        ...found,
        row,
        relevant,
        score: score * (found.edition.origin === "starter" ? starter_weight : 1),
      });
    }
    ranked.sort((a, b) => b.score - a.score);
    const least = (ranked[0]?.score ?? 0) * settings.min_share_of_best;
    this.preferOwnPages(ranked, allowed);
    // Whatever outranks a relevant passage is relevant too.
    return ranked.slice(0, ranked.findLastIndex(({ score, relevant }) => relevant && score >= least) + 1);
  }

  /** A starter entry is in plainer words than most manuals. It finds the subject; the factory's page on it answers. */
  private preferOwnPages(ranked: Candidate[], allowed: Uint8Array): void {
    const best = ranked[0]?.edition;
    const own = ranked.filter(({ edition }) => edition.origin === "added");
    if (best?.origin !== "starter" || own.length === 0) return;
    const subject = this.keywords.search(best.title, allowed, 1);
    for (const each of own) each.score *= 1 + SAME_SUBJECT_GAIN * subject.at(each.row).coverage ** 2;
    ranked.sort((a, b) => b.score - a.score);
  }
}
