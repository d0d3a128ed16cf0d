import type { Day } from "../../domain/day.js";
import { memoised } from "../../domain/memoised.js";

/** 2024-03-09 is 20240309: four bytes in a delivery's row and in two indexes, where the text takes ten. */
export function storedDay(day: Day): number {
  return Number(day.slice(0, 4)) * 10_000 + Number(day.slice(5, 7)) * 100 + Number(day.slice(8, 10));
}

export const dayFrom = memoised(
  (stored: number): Day =>
    String(stored)
      .padStart(8, "0")
      .replace(/(\d\d)(\d\d)$/, "-$1-$2"),
);
