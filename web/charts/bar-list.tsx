import type { ReactElement, ReactNode } from "react";
import { Link } from "../shell/address.js";

export type Bar = { id: string; label: ReactNode; value: number; shown: ReactNode; colour: string; to?: string };

/** `whole` is the value of a full bar; by default the largest. */
export function BarList({ bars, whole }: { bars: Bar[]; whole?: number }): ReactElement {
  const full = whole ?? Math.max(...bars.map((bar) => bar.value));
  return (
    <ul className="bars">
      {bars.map((bar) => (
        <li key={bar.id} className={bar.colour}>
          <div className="bar-label">
            {bar.to ? (
              <Link className="bar-link" to={bar.to}>
                {bar.label}
              </Link>
            ) : (
              <span>{bar.label}</span>
            )}
            <span>{bar.shown}</span>
          </div>
          <div className="bar-track">
            <div className="bar-fill" style={{ width: `${full > 0 ? (100 * bar.value) / full : 0}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}
