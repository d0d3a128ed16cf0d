import type { Passage } from "../document.js";
import type { Block } from "./block.js";

const LONGEST_HEADING = 200;

/** Sentences and list items, each with the space that follows it, so that they join up again as they were. */
export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?]["')]?\s)(?=[^\sa-z])|(?<=\n)(?=[^\sa-z])/);
}

function* piecesOf(text: string, longest: number): Iterable<string> {
  for (const sentence of sentencesOf(text)) {
    let start = 0;
    while (sentence.length - start > longest) {
      const length = sentence.slice(start, start + longest).lastIndexOf(" ") + 1 || longest;
      yield sentence.slice(start, start + length);
      start += length;
    }
    yield sentence.slice(start);
  }
}

/** A passage never crosses a heading or a page, and breaks a paragraph only if that is too long by itself. */
export function splitPassages(blocks: Block[], longest: number): Passage[] {
  const passages: Passage[] = [];
  let headings: { text: string; level: number }[] = [];
  let open: Passage | null = null;
  for (const [index, { text, level, page }] of blocks.entries()) {
    const next = blocks[index + 1];
    // A heading with nothing under it is kept as text, or it would be lost.
    if (level !== null && next !== undefined && (next.level === null || next.level > level)) {
      headings = [...headings.filter((above) => above.level < level), { text: text.slice(0, LONGEST_HEADING), level }];
      open = null;
      continue;
    }
    let separator = "\n\n";
    for (const piece of text.length <= longest ? [text] : piecesOf(text, longest)) {
      if (open === null || open.page !== page || open.text.length + separator.length + piece.length > longest) {
        open = { heading: headings.map((heading) => heading.text).join(" > ") || null, page, text: piece };
        passages.push(open);
      } else open.text += separator + piece;
      separator = "";
    }
  }
  return passages
    .map((passage) => ({ ...passage, text: passage.text.trim() }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
