import type { DaySummary } from "../../domain/day-summary.js";
import type { FarmDay } from "./farm-day.js";
import type { RegionTrack } from "./region-track.js";
import { clamp, greatest, sum } from "./statistics.js";

type Count = { others: number; affected: number };

/** How many of the other farmers at the collection point brought clearly worse leaf than the region's. */
export type PointNeighbours = {
  figure: "damaged" | "loss";
  today: Count;
  /** Today, in primary leaf, whichever class took its place. */
  poorer: Count;
  /** Over the days before, without the worst one, which may have been a lorry's. */
  lately: Count;
};

export const LATELY_DAYS = 14;
const DAYS_BACK = Array.from({ length: LATELY_DAYS }, (_, index) => index + 1);
const USUAL_SHARE = { damaged: 0.03, loss: 0.06 };
// Bags at one point are not independent, so a crowd counts for no more than this many.
const MOST_WITNESSES = 8;

export function pointNeighbours(
  summaries: ReadonlyMap<number, DaySummary>,
  track: RegionTrack,
  days: FarmDay[],
  today: FarmDay,
): PointNeighbours {
  const count = (day: number, figure: PointNeighbours["figure"]): Count => {
    const summary = summaries.get(day);
    const ranks = summary?.ranks?.[figure];
    if (!summary || !ranks) return { others: 0, affected: 0 };
    const { level, normal } = track.on(day);
    // Where only poor bags are recorded, that the neighbours' are poor too shows nothing.
    if (normal.poor_only && figure === "loss") return { others: 0, affected: 0 };
    const mark = level[figure].mean + Math.max(6, (figure === "loss" ? 2 : 3) * normal.figures[figure].spread);
    const farmers = summary.measures[figure === "loss" ? "primary" : figure]?.[0] ?? 0;
    let ranksAbove = 0;
    for (const value of ranks) if (value > mark) ranksAbove++;
    const above = (farmers * ranksAbove) / ranks.length;
    const own = days.findLast((each) => each.day <= day);
    const ownValue = own?.day === day ? own.figures[figure] : null;
    const others = farmers - Number(ownValue !== null);
    return { others, affected: clamp(Math.round(above) - Number((ownValue ?? 0) > mark), 0, others) };
  };
  const figure = today.figures.damaged === null ? "loss" : "damaged";
  const before = DAYS_BACK.map((back) => count(today.day - back, figure));
  const worst = greatest(before, (day) => day.affected);
  const kept = before.filter((day) => day !== worst || day.affected === 0);
  return {
    figure,
    today: count(today.day, figure),
    poorer: count(today.day, "loss"),
    lately: { others: sum(kept, (day) => day.others), affected: sum(kept, (day) => day.affected) },
  };
}

function backgroundShare({ figure, lately }: PointNeighbours): number {
  return (lately.affected + 15 * USUAL_SHARE[figure]) / (lately.others + 15);
}

/** The chance of one run of outcomes, when each has an unknown chance with a beta distribution. */
function betaBinomial(hits: number, misses: number, alpha: number, beta: number): number {
  let chance = 1;
  for (let hit = 0; hit < hits; hit++) chance *= (alpha + hit) / (alpha + beta + hit);
  for (let miss = 0; miss < misses; miss++) chance *= (beta + miss) / (alpha + beta + hits + miss);
  return chance;
}

/** How much likelier the neighbours' bags are if something befell the whole point today. */
export function sharedDayEvidence(neighbours: PointNeighbours): number {
  const { others, affected } = neighbours.today;
  const witnesses = Math.min(MOST_WITNESSES, others);
  const hits = others === 0 ? 0 : Math.round((affected * witnesses) / others);
  const background = backgroundShare(neighbours);
  return (
    betaBinomial(hits, witnesses - hits, 2.6, 0.9) /
    betaBinomial(hits, witnesses - hits, 25 * background, 25 * (1 - background))
  );
}

/** Disease spreads among neighbours, so their recent damage multiplies its odds. */
export function contagion(neighbours: PointNeighbours): number {
  const ratio = clamp(backgroundShare(neighbours) / USUAL_SHARE[neighbours.figure], 0.35, 8);
  return neighbours.figure === "damaged" ? ratio : Math.sqrt(ratio);
}
