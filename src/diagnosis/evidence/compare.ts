import type { DiagnosisContext } from "../context.js";
import type { FarmDay } from "./farm-day.js";
import { SHARED_FIGURES, type SharedFigure } from "./figure.js";
import { median } from "./statistics.js";
import { spreadIn } from "./summarise-day.js";

/** One of today's figures, beside what it might have been. */
export type Comparison = {
  figure: SharedFigure;
  today: number;
  /** Null with too little history. */
  own_normal: number | null;
  /** The region's median today. Null with too few neighbours. */
  neighbours: number | null;
  region_normal: number;
};

const LEAST_DAYS = 3;
const LEAST_FARMERS = 4;

/** The farm's usual figure in quiet weather, from the days before `before`. */
export function ownNormal(
  history: FarmDay[],
  figure: SharedFigure,
  regionNormal: number,
  before: number,
): number | null {
  const values: number[] = [];
  for (const { day, figures, level } of history) {
    const value = figures[figure];
    if (value === null || day >= before) continue;
    values.push(figure === "log_weight" ? value : Math.max(0, value - level[figure].mean + regionNormal));
  }
  return values.length < LEAST_DAYS ? null : median(values);
}

/** `before` is the day on which the trouble began, so that the trouble itself is not counted as normal. */
export function compare({ history, region }: DiagnosisContext, today: FarmDay, before: number): Comparison[] {
  const poorOnly = region.normal.poor_only;
  return SHARED_FIGURES.flatMap((figure) => {
    const value = today.figures[figure];
    if (value === null) return [];
    const region_normal = region.normal.figures[figure].centre.mean;
    const [farmers, , , middle] = (region.summary && spreadIn(region.summary, figure)) ?? [0, 0, 0, 0];
    return {
      figure,
      today: value,
      own_normal: poorOnly ? null : ownNormal(history, figure, region_normal, before),
      neighbours: poorOnly || farmers < LEAST_FARMERS ? null : middle,
      region_normal,
    };
  });
}
