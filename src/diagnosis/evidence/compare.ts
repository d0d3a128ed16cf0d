import type { DaySummary } from "../../domain/day-summary.js";
import type { DiagnosisContext } from "../context.js";
import { SHOWN_FIGURES, type ShownFigure } from "./figure.js";
import type { Figures, PastDelivery } from "./past-delivery.js";
import { medianOfFirst } from "./statistics.js";
import { spreadIn } from "./summarise-day.js";

/** One of today's figures, beside what it might have been. Each is a figure that a person could check in the sheet. */
export type Comparison = {
  figure: ShownFigure;
  today: number;
  /** Null with too little history. */
  own_normal: number | null;
  /** The median today, at the collection point if it had enough farmers and else in the region. Null with too few. */
  neighbours: number | null;
  among: "collection_point" | "region";
};

const LEAST_DELIVERIES = 3;
const LEAST_FARMERS = 4;
/** In points. */
const TROUBLE_ALLOWED = [4, Number.POSITIVE_INFINITY];

let room = new Float64Array(0);

/** The median of the farm's untroubled deliveries or, where it has had too few, of all of them. */
export function usualFigure(history: PastDelivery[], figure: keyof Figures): number | null {
  if (room.length < history.length) room = new Float64Array(2 * history.length);
  for (const troubleUnder of TROUBLE_ALLOWED) {
    let count = 0;
    for (const { figures, trouble } of history) {
      const value = trouble < troubleUnder ? figures[figure] : null;
      if (value !== null) room[count++] = value;
    }
    if (count >= LEAST_DELIVERIES) return medianOfFirst(room, count);
  }
  return null;
}

export function middleOf(summary: DaySummary | null | undefined, figure: ShownFigure): number | null {
  const spread = summary && spreadIn(summary, figure);
  return spread && spread[0] >= LEAST_FARMERS ? spread[3] : null;
}

export function compare({ history, today, region, point_summary, reading }: DiagnosisContext): Comparison[] {
  const comparisons: Comparison[] = [];
  for (const figure of SHOWN_FIGURES) {
    const value = today.figures[figure];
    if (value === null) continue;
    const atPoint = middleOf(point_summary, figure);
    comparisons.push({
      figure,
      today: value,
      own_normal: reading.poor_only ? null : usualFigure(history, figure),
      neighbours: reading.poor_only ? null : (atPoint ?? middleOf(region.summary, figure)),
      among: atPoint === null ? "region" : "collection_point",
    });
  }
  return comparisons;
}
