import { Fragment, type ReactElement, type ReactNode, useEffect } from "react";
import { Link, useAddress } from "../shell/address.js";

type PageProps = {
  title: string;
  /** For the browser's tab, where the title is a whole sentence. */
  name?: string;
  eyebrow?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
};

export function Page({ title, name = title, eyebrow, lead, actions, children }: PageProps): ReactElement {
  useEffect(() => {
    document.title = `${name} · Sababu`;
  }, [name]);
  return (
    <div className="stack">
      <div className="page-head">
        <div className="page-title stack tight">
          {eyebrow && <p className="eyebrow">{eyebrow}</p>}
          <h1>{title}</h1>
          {lead && <p className="lead">{lead}</p>}
        </div>
        {actions && <div className="row screen-only">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

type CardProps = { title?: ReactNode; note?: ReactNode; actions?: ReactNode; className?: string; children?: ReactNode };

export function Card({ title, note, actions, className = "", children }: CardProps): ReactElement {
  return (
    <section className={`card stack ${className}`}>
      {title && (
        <div className="card-head">
          <h2>{title}</h2>
          {actions && <div className="row">{actions}</div>}
          {note && <p>{note}</p>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Label to path. */
export function Tabs({ tabs }: { tabs: Record<string, string> }): ReactElement {
  const { path } = useAddress();
  return (
    <nav className="tabs screen-only" aria-label="In this section">
      {Object.entries(tabs).map(([label, to]) => (
        <Link key={to} to={to} aria-current={to === path ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

export type Figure = { label: string; value: ReactNode; note?: ReactNode };

export function Figures({ figures }: { figures: Figure[] }): ReactElement {
  return (
    <dl className="figures">
      {figures.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className="figure">{value}</dd>
          {note && <dd className="soft small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Label to value. What is unknown is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  const known = Object.entries(facts).filter(([, value]) => value || value === 0);
  return (
    <dl className="facts">
      {known.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
