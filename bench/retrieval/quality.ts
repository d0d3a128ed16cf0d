import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Knowledge } from "../../src/knowledge/knowledge.js";

type Manual = {
  documents: Record<string, { text: string; questions: string[] }>;
  starter?: Record<string, string[]>;
  irrelevant?: string[];
};

/** `manual` is on subjects that the starter library lacks, `estate` on those that it has. */
export const MANUALS = ["manual", "estate"] as const;
export type ManualName = (typeof MANUALS)[number];
export type QuestionSet = "tuning" | "held out";
export type Quality = { first: number; asked: number; silent: number; irrelevant: number; misses: string[] };

const read = (name: string) => parse(readFileSync(new URL(`${name}.yaml`, import.meta.url), "utf8"));

/** By the document that should come first. */
function questionsOn(name: ManualName, set: QuestionSet): Record<string, string[]> {
  if (set === "held out") return { ...read("held-out")[name], irrelevant: read("held-out").irrelevant };
  const { documents, starter = {}, irrelevant = [] }: Manual = read(name);
  return Object.fromEntries([
    ...Object.entries(documents).map(([id, { questions }]) => [id, questions]),
    ...Object.entries(starter).map(([id, questions]) => [`starter-${id}`, questions]),
    ["irrelevant", irrelevant],
  ]);
}

export async function addManual(knowledge: Knowledge, name: ManualName): Promise<void> {
  const { documents }: Manual = read(name);
  for (const [id, { text }] of Object.entries(documents)) {
    await knowledge.add({ name: `${id}.md`, bytes: Buffer.from(text) });
  }
}

/** How often the right document comes first, and how often an irrelevant query gets nothing. */
export async function measureQuality(knowledge: Knowledge, name: ManualName, set: QuestionSet): Promise<Quality> {
  const cases = Object.entries(questionsOn(name, set)).flatMap(([id, questions]) =>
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
