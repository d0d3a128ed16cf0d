// How often graders' notes are read as pointing to the right cause. With --misses, lists the tuning notes that are not.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { loadCatalogue } from "../src/catalogue/load-catalogue.js";

const { matchSymptoms, causeInWords } = loadCatalogue();

for (const set of ["tuning", "held-out"]) {
  const notes: Record<string, string[]> = parse(readFileSync(new URL(`notes/${set}.yaml`, import.meta.url), "utf8"));
  const read = Object.entries(notes).flatMap(([wanted, texts]) =>
    texts.map((text) => ({ text, wanted, got: causeInWords(text) ?? "nothing" })),
  );
  const telling = read.filter(({ wanted }) => wanted !== "nothing");
  const silent = read.filter(({ wanted }) => wanted === "nothing");
  const right = telling.filter(({ wanted, got }) => got === wanted).length;
  const unread = telling.filter(({ got }) => got === "nothing").length;
  console.log(
    `${set}: of ${telling.length} notes with a cause, ${right} right (${((100 * right) / telling.length).toFixed(1)}%), ` +
      `${unread} not understood, ${telling.length - right - unread} wrong; ` +
      `nothing read into ${silent.filter(({ got }) => got === "nothing").length} of ${silent.length} without one`,
  );
  if (set === "tuning" && process.argv.includes("--misses"))
    for (const { text, wanted, got } of read)
      if (got !== wanted) console.log(`  "${text}": wanted ${wanted}, got ${got} ${matchSymptoms(text).present}`);
}
