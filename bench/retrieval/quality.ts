import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Knowledge } from "../../src/knowledge/knowledge.js";

type Manual = {
  documents: Record<string, { text: string; questions: string[] }>;
  starter: Record<string, string[]>;
  irrelevant: string[];
};

export type QuestionSet = "tuning" | "held out";
export type Quality = { first: number; asked: number; silent: number; irrelevant: number; misses: string[] };

const read = (file: string) => parse(readFileSync(new URL(file, import.meta.url), "utf8"));
const manual: Manual = read("manual.yaml");

/** By the document that should come first. */
const QUESTIONS: Record<QuestionSet, Record<string, string[]>> = {
  tuning: Object.fromEntries([
    ...Object.entries(manual.documents).map(([id, { questions }]) => [id, questions]),
    ...Object.entries(manual.starter).map(([id, questions]) => [`starter-${id}`, questions]),
    ["irrelevant", manual.irrelevant],
  ]),
  "held out": read("held-out.yaml"),
};

export async function addManual(knowledge: Knowledge): Promise<void> {
  for (const [id, { text }] of Object.entries(manual.documents)) {
    await knowledge.add({ name: `${id}.md`, bytes: Buffer.from(text) });
  }
}

/** How often the right document comes first, and how often an irrelevant query gets nothing. */
export async function measureQuality(knowledge: Knowledge, set: QuestionSet): Promise<Quality> {
  const cases = Object.entries(QUESTIONS[set]).flatMap(([id, questions]) =>
    questions.map((query) => ({ query, wanted: id === "irrelevant" ? undefined : id })),
  );
  const quality: Quality = { first: 0, asked: 0, silent: 0, irrelevant: 0, misses: [] };
  for (const { query, wanted } of cases) {
    const { passages, degraded } = await knowledge.search({ query });
    if (degraded !== null) throw new Error(degraded);
    quality[wanted === undefined ? "irrelevant" : "asked"]++;
    if (passages[0]?.document_id === wanted) quality[wanted === undefined ? "silent" : "first"]++;
    else {
      const got = passages.slice(0, 3).map(({ document_id, score }) => `${document_id} ${score.toFixed(2)}`);
      quality.misses.push(`"${query}": wanted ${wanted ?? "nothing"}, got ${got.join(", ") || "nothing"}`);
    }
  }
  return quality;
}
