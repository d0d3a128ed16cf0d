/** Markup that is safe to place in a page. Only the `html` tag and `trusted` make it. */
export type Html = { readonly markup: string };

type Content = Html | string | number | null | false | Content[];

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function markupOf(content: Content): string {
  if (content === null || content === false) return "";
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (typeof content === "number") return String(Math.round(content * 100) / 100);
  if (typeof content !== "string") return content.markup;
  return content
    .replace(/[&<>"']/g, (character) => ESCAPES[character] ?? "")
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

/** A template in which every text is escaped, so that forgetting to is not possible. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: parts.map((part, index) => part + markupOf(values[index] ?? null)).join("") };
}

/** For our own constants alone. */
export function trusted(markup: string): Html {
  return { markup };
}
