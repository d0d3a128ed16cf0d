import type { ReactElement, ReactNode } from "react";
import { Link, useAddress } from "../shell/address.js";

export type Column<T> = {
  heading: string;
  cell(row: T): ReactNode;
  /** `wide` and `actions` take a line of their own on a phone. */
  kind?: "number" | "wide" | "actions" | "print-only";
};

type TableProps<T> = {
  name: string;
  columns: Column<T>[];
  rows: T[];
  /** Stays a grid on a phone, and scrolls sideways if it must. */
  grid?: boolean;
};

const isBlank = (cell: ReactNode): boolean => !cell && cell !== 0;

/** Leaves out a column that has nothing in it. */
export function Table<T>({ name, columns: all, rows, grid = false }: TableProps<T>): ReactElement {
  const columns = all.filter(({ cell }) => rows.length === 0 || !rows.every((row) => isBlank(cell(row))));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a frame that scrolls must be reachable by keyboard
    <section className="table-frame" aria-label={name} tabIndex={0}>
      <table className={grid ? undefined : "stacks"}>
        <thead>
          <tr>
            {columns.map(({ heading, kind }) => (
              <th key={heading} scope="col" className={kind}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([position, row]) => (
            <tr key={position}>
              {columns.map(({ heading, cell, kind }) => (
                <td key={heading} className={kind} data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A cell's main line, with a quieter one below it. */
export function Lines({ children, below }: { children: ReactNode; below: ReactNode }): ReactElement {
  return (
    <>
      {children}
      {below && <span className="soft small">{below}</span>}
    </>
  );
}

export function Pager({ next }: { next: string | null }): ReactNode {
  const { query, changed } = useAddress();
  if (next === null && !query.cursor) return null;
  return (
    <nav className="row" aria-label="More of this list">
      {query.cursor && (
        <Link className="button" to={changed({ cursor: null })}>
          Back to the start
        </Link>
      )}
      {next !== null && (
        <Link className="button" to={changed({ cursor: next })}>
          Next page
        </Link>
      )}
    </nav>
  );
}
