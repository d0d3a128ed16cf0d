import type { Category } from "../domain/category.js";

/** What a cause does to a bag at full strength. Leaf classes and moisture are in points, weight is a log ratio. */
export type Change = {
  coarse?: number;
  banji?: number;
  damaged?: number;
  moisture?: number;
  weight?: number;
  hours?: number;
};

export type Effect = {
  category: Category;
  change: Change;
  /** From 0 up, on a day of the season. */
  strength(day: number): number;
  /** What a grader might write about it. */
  words: readonly string[];
};

export function step(start: number, days: number): Effect["strength"] {
  return (day) => (day >= start && day < start + days ? 1 : 0);
}

export function swell(start: number, rise: number, hold: number, fall: number): Effect["strength"] {
  return (day) => Math.max(0, Math.min(1, (day - start) / rise, (start + rise + hold + fall - day) / fall));
}
