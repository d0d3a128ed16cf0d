import type { ReactElement } from "react";
import { withSpelledDays } from "../data/format.js";

type Block = { heading: string | null; points: string[]; text: string };

/** A paragraph, or a line that ends in a colon over lines that start with a dash. */
function blockOf(text: string): Block {
  const [first = "", ...rest] = text.split("\n");
  const isList = first.endsWith(":") && rest.length > 0 && rest.every((line) => line.startsWith("- "));
  return { text, heading: isList ? first.slice(0, -1) : null, points: isList ? rest.map((line) => line.slice(2)) : [] };
}

/** Sets plain text with its lists as lists. A list is left out if the page already shows all of it, in `shown`. */
export function Outline({ text, shown = [] }: { text: string; shown?: string[] }): ReactElement {
  const blocks = [...new Set(text.trim().split(/\n{2,}/))].map(blockOf);
  const fresh = blocks.filter(
    ({ heading, points }) => heading === null || points.some((point) => !shown.some((text) => point.startsWith(text))),
  );
  return (
    <div className="stack outline">
      {fresh.map(({ heading, points, text }) =>
        heading === null ? (
          <p key={text} className="prose">
            {withSpelledDays(text)}
          </p>
        ) : (
          <div key={text} className="stack tight">
            <h3>{heading}</h3>
            <ul className="points">
              {[...new Set(points)].map((point) => (
                <li key={point}>{withSpelledDays(point)}</li>
              ))}
            </ul>
          </div>
        ),
      )}
    </div>
  );
}
