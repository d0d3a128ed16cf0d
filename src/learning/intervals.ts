import type { Interval, Rate } from "./reports.js";

const Z_95 = 1.96;

/** The share of true values, with Wilson's interval. */
export function rateOf(outcomes: boolean[]): Rate {
  const cases = outcomes.length;
  if (cases === 0) return { cases, rate: null, interval: null };
  const hits = outcomes.filter(Boolean).length;
  const padded = cases + Z_95 ** 2;
  const centre = (hits + Z_95 ** 2 / 2) / padded;
  const half = (Z_95 / padded) * Math.sqrt((hits * (cases - hits)) / cases + Z_95 ** 2 / 4);
  return { cases, rate: hits / cases, interval: [Math.max(0, centre - half), Math.min(1, centre + half)] };
}

/** For the difference of two accuracies on the same cases: Agresti and Min's, which adds a half to each cell. */
export function pairedInterval(wins: number, losses: number, cases: number): Interval {
  const padded = cases + 2;
  const centre = (wins - losses) / padded;
  const half = (Z_95 * Math.sqrt(wins + losses + 1 - (wins - losses) ** 2 / padded)) / padded;
  return [Math.max(-1, centre - half), Math.min(1, centre + half)];
}

export function percent(share: number | null): string {
  return share === null ? "unknown" : `${Math.round(share * 100)}%`;
}
