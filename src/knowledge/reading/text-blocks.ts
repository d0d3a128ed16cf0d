import { type Block, couldBeHeading, numberedLevel } from "./block.js";

const LIST_OR_TABLE = /^([-*+•|]|\d+[.)])\s?/;

function withoutMarkup(text: string): string {
  return text
    .replace(/!?\[([^[\]]{0,300})\]\([^()]{0,600}\)/g, "$1")
    .replace(/(\*\*|__|`)(?=\S)(.{1,300}?)\1/g, "$2")
    .trim();
}

function withoutComments(text: string): string {
  const [first = "", ...rest] = text.split("<!--");
  return (
    first + rest.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : `<!--${part}`)).join("")
  );
}

/** Lines that were only wrapped are joined; list items and table rows keep their own. */
export function joinLines(lines: string[]): string {
  return lines.map((line, index) => (index === 0 ? "" : LIST_OR_TABLE.test(line) ? "\n" : " ") + line).join("");
}

/** Plain text has no mark for a heading: it is a short line after a blank one, in capitals, numbered or by itself. */
function plainLevel(line: string, next: string): number | null {
  if (!couldBeHeading(line) || (numberedLevel(next) !== null && numberedLevel(line) !== null)) return null;
  const numbered = numberedLevel(line);
  if (numbered !== null) return numbered + 1;
  if (line === line.toUpperCase()) return 2;
  return next === "" && line.split(" ").length <= 8 && !/:./.test(line) ? 6 : null;
}

/** Markdown, or plain text, in which Markdown's headings are honoured too. */
export function textBlocks(text: string, markdown: boolean): Block[] {
  const blocks: Block[] = [];
  let paragraph: string[] = [];
  let fenced = false;
  const add = (content: string, level: number | null): void => {
    if (content !== "") blocks.push({ text: markdown ? withoutMarkup(content) : content, level, page: null });
  };
  const endParagraph = (): void => {
    add(joinLines(paragraph), null);
    paragraph = [];
  };

  const lines = (markdown ? withoutComments(text) : text).split("\n").map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    const marks = /^#{1,6}(?=\s)/.exec(line)?.[0];
    if (/^(```|~~~)/.test(line)) {
      fenced = !fenced;
      endParagraph();
    } else if (line === "") endParagraph();
    else if (fenced) paragraph.push(line);
    else if (marks !== undefined) {
      endParagraph();
      add(
        line
          .slice(marks.length)
          .replace(/\s#{1,6}$/, "")
          .trim(),
        marks.length,
      );
    } else if (/^(={3,}|-{3,})$/.test(line)) {
      if (paragraph.length === 1) add(paragraph.pop() ?? "", line.startsWith("=") ? 1 : 2);
      endParagraph();
    } else if (!/^\|[-:| ]+$/.test(line)) {
      const next = lines[index + 1] ?? "";
      const bold = /^\*\*[^*]{1,80}\*\*$/.test(line) && !line.endsWith(".**") ? 6 : null;
      const level = paragraph.length > 0 || /^(===|---)/.test(next) ? null : markdown ? bold : plainLevel(line, next);
      if (level === null) paragraph.push(line);
      else add(line, blocks.length === 0 && !markdown && numberedLevel(line) === null ? 1 : level);
    }
  }
  endParagraph();
  return blocks;
}
