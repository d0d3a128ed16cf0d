import type { ReactElement } from "react";
import type { Citation } from "../../src/domain/analysis.js";
import { at, withQuery } from "../data/request.js";
import { Link } from "../shell/address.js";
import { useWorkspace } from "../shell/workspace.js";

/** `numbered` is for a text that cites them by number. */
export function Passages({ passages, numbered = false }: { passages: Citation[]; numbered?: boolean }): ReactElement {
  const linked = useWorkspace().may("manager", "agronomist");
  return (
    <div className="divided">
      {[...passages.entries()].map(([position, { document_id, version, title, heading, page, source, text }]) => (
        <figure key={position} className="stack tight">
          <figcaption>
            <strong>
              {numbered && `[${position + 1}] `}
              {linked ? <Link to={withQuery(at`/knowledge/${document_id}`, { version })}>{title}</Link> : title}
            </strong>
            <span className="soft">
              {heading && heading !== title && ` · ${heading}`}
              {page !== null && ` · page ${page}`}
            </span>
          </figcaption>
          <blockquote className="prose">{text}</blockquote>
          {source && <p className="soft small prose">Source: {source}</p>}
        </figure>
      ))}
    </div>
  );
}
