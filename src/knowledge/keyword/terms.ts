import { readFileSync } from "node:fs";
import { stem } from "porter2";
import { parse } from "yaml";
import { z } from "zod";
import { BoundedCache } from "../../catalogue/bounded-cache.js";
import { contentPath } from "../../config/content-path.js";

const wordsFile = z.strictObject({
  ignored: z.string(),
  everyday_names: z.record(z.string(), z.string()),
  same: z.array(z.string()),
  related: z.array(z.string()),
});

function stemmed(text: string): string {
  return ` ${Terms.words(text).map(stem).join(" ")} `;
}

/** Turns text into the terms that are indexed, and knows which terms can stand in for one another. */
export class Terms {
  private readonly ignored: ReadonlySet<string>;
  private readonly everydayNames: [name: string, word: string][];
  private readonly spelledAs = new Map<string, string>();
  private readonly relatives = new Map<string, Set<string>>();
  private readonly stems = new BoundedCache<string>(200_000);

  constructor() {
    const { ignored, everyday_names, same, related } = wordsFile.parse(
      parse(readFileSync(contentPath("knowledge/search-words.yaml"), "utf8")),
    );
    this.ignored = new Set(ignored.split(/\s+/));
    for (const [first = "", ...others] of same.map((line) => line.split(" "))) {
      for (const other of others) this.spelledAs.set(stem(other), stem(first));
    }
    this.everydayNames = Object.entries(everyday_names).map(([name, word]) => [stemmed(name), word]);
    for (const group of related.map((line) => this.of(line))) {
      for (const term of group) this.relatives.set(term, new Set([...(this.relatives.get(term) ?? []), ...group]));
    }
  }

  static words(text: string): string[] {
    const plain = /^[ -~\n]*$/.test(text) ? text : text.normalize("NFKD").replace(/\p{M}/gu, "");
    return (
      plain
        .toLowerCase()
        .replace(/['’]/g, "")
        .match(/[\p{L}\p{N}]{1,40}/gu) ?? []
    );
  }

  /** Empty for a word that is ignored. */
  termOf(word: string): string {
    if (this.ignored.has(word)) return "";
    return this.stems.remember(word, () => {
      // The stemmer leaves "brownish" as it is.
      const root = stem(word.replace(/^(.{4,}?)(ish)$/, "$1"));
      return this.spelledAs.get(root) ?? root;
    });
  }

  of(text: string): string[] {
    return Terms.words(text)
      .map((word) => this.termOf(word))
      .filter(Boolean);
  }

  /** The query, followed by a manual's words for the everyday names in it. */
  inManualWords(query: string): string {
    const stems = stemmed(query);
    return [query, ...this.everydayNames.filter(([name]) => stems.includes(name)).map(([, word]) => `(${word})`)].join(
      " ",
    );
  }

  /** Listed relatives, and the noun under an adjective: "powdery" finds "powder". */
  relativesOf(term: string): string[] {
    const formed = term.endsWith("i") ? [term.slice(0, -1)] : [`${term}i`];
    return [...(this.relatives.get(term) ?? []), ...(term.length > 3 ? formed : [])].filter((other) => other !== term);
  }
}
