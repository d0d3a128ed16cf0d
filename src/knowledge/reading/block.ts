import { SababuError } from "../../domain/sababu-error.js";

/** A heading (level 1 is the highest) or, with no level, a paragraph. */
export type Block = { text: string; level: number | null; page: number | null };

export type Blocks = { blocks: Block[]; warnings?: string[] };

export function unreadable(code: string, name: string, why: string, cause?: unknown): SababuError {
  return new SababuError(code, `${name} ${why}`, {
    kind: code === "document_too_large" ? "too_large" : "invalid",
    cause,
  });
}

/** For a line that stands alone and could be a heading: numbered ("2.1 Signs") ones give their own level. */
export function numberedLevel(line: string): number | null {
  const numbers = /^(\d{1,2}(?:\.\d{1,2})*)\.?\s+\p{Lu}/u.exec(line)?.[1];
  return numbers === undefined ? null : numbers.split(".").length;
}

export function couldBeHeading(line: string): boolean {
  return line.length <= 80 && /^[\p{Lu}\d]/u.test(line) && /\p{L}{2}/u.test(line) && !/[.,;]$|\||\t/.test(line);
}
