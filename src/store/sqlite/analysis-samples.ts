import { randomInt } from "node:crypto";
import type { Connection } from "./connection.js";

/** A common kind's sample gains a record each time this many of it have been written. */
const GROWS_AT = [30, 100, 300];
/** Deflate looks back no further than its window, which has to hold the record too. */
const MOST_BYTES = 11_000;

/** Its id is drawn at random, so an id means one text in every process, even after a write is rolled back. */
export type Sample = { id: number; kind: string; text: Buffer };

/** Earlier records, which serve as the dictionary for later ones of their kind. A stored sample never changes. */
export type AnalysisSamples = {
  /** Touches no table, and is undefined until `next` has met the kind. `textOf` gives the record as a sample. */
  nextKnown(kind: string, textOf: () => Buffer): Sample | undefined;
  next(kind: string, textOf: () => Buffer): Sample;
  /** Within the write that stores a record made with it. */
  keep(sample: Sample): void;
  text(id: number): Buffer | undefined;
};

export function analysisSamples({ sql, column }: Pick<Connection, "sql" | "column">): AnalysisSamples {
  const inUse = new Map<string, { sample: Sample; written: number }>();
  const texts = new Map<number, Buffer | undefined>();
  const newSample = (kind: string, text: Buffer): Sample => ({ id: randomInt(2 ** 40), kind, text });

  function nextKnown(kind: string, textOf: () => Buffer): Sample | undefined {
    const use = inUse.get(kind);
    if (use && GROWS_AT.includes(++use.written)) {
      const longer = Buffer.concat([use.sample.text, textOf()]);
      if (longer.length <= MOST_BYTES) use.sample = newSample(kind, longer);
    }
    return use?.sample;
  }

  return {
    nextKnown,
    next(kind, textOf) {
      const known = nextKnown(kind, textOf);
      if (known) return known;
      const longest = sql<Sample>("SELECT * FROM analysis_samples WHERE kind = ? ORDER BY length(text) DESC").get(kind);
      const sample = longest ?? newSample(kind, textOf());
      inUse.set(kind, { sample, written: 1 });
      return sample;
    },
    keep(sample) {
      if (column("SELECT 1 FROM analysis_samples WHERE id = ?").get(sample.id) !== undefined) return;
      sql("INSERT INTO analysis_samples (id, kind, text) VALUES (@id, @kind, @text)").run(sample);
    },
    text(id) {
      const text = texts.get(id) ?? column<Buffer>("SELECT text FROM analysis_samples WHERE id = ?").get(id);
      texts.set(id, text);
      return text;
    },
  };
}
