import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Knowledge } from "../../src/knowledge/knowledge.js";

type Manual = {
  documents: Record<string, { text: string; questions: string[] }>;
  starter: Record<string, string[]>;
  irrelevant: string[];
};

export type Half = "tuning" | "held out";
export type Quality = { first: number; asked: number; silent: number; irrelevant: number; misses: string[] };

const manual: Manual = parse(readFileSync(new URL("manual.yaml", import.meta.url), "utf8"));

export async function addManual(knowledge: Knowledge): Promise<void> {
  for (const [id, { text }] of Object.entries(manual.documents)) {
    await knowledge.add({ name: `${id}.md`, bytes: Buffer.from(text) });
  }
}

/** How often the right document comes first, and how often an irrelevant query gets nothing. */
export async function measureQuality(knowledge: Knowledge, half: Half): Promise<Quality> {
  const halfOf = (all: string[]): string[] => all.filter((_, index) => index % 2 === (half === "tuning" ? 0 : 1));
  const asking = (wanted: string | undefined, all: string[]) => halfOf(all).map((query) => ({ query, wanted }));
  const cases = [
    ...Object.entries(manual.documents).flatMap(([id, { questions }]) => asking(id, questions)),
    ...Object.entries(manual.starter).flatMap(([id, questions]) => asking(`starter-${id}`, questions)),
    ...asking(undefined, manual.irrelevant),
  ];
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
