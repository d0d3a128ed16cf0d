import { isDeepStrictEqual } from "node:util";
import type { Analysis } from "../../domain/analysis.js";
import { addDays, type Day, type DayRange, dayOf } from "../../domain/day.js";
import { earlierDay, laterDay } from "../../domain/day-order.js";
import { OUTBREAK, type Sign } from "../../domain/episode.js";
import { groupBy } from "../../domain/group-by.js";
import type { AnalysisFilter } from "../../ports/analysis-store.js";
import { everyItem } from "../../ports/record-page.js";
import { type Cluster, findClusters, type PointCount } from "./find-clusters.js";
import { firstOnEachFarm, outbreakConclusion, reachOf } from "./outbreak-conclusion.js";
import {
  daysToAnalyse,
  recordOf,
  type ScheduledCounts,
  type ScheduledOptions,
  type ScheduledParts,
  windowOf,
} from "./scheduled-run.js";

type Point = { factory_id: string; collection_point_id?: string };

const OUTBREAKS = { type: OUTBREAK, scope: "collection_point" } as const;

/** The cases in which disease stands, after reviews. */
function sightingsIn({ analyses }: ScheduledParts, where: Point, { from, to }: DayRange): Promise<Sign[]> {
  return analyses.signs({ ...where, scope: "deliveries", category: "disease", from, ending_by: to });
}

function spanEnding({ config }: ScheduledParts, day: Day): DayRange {
  return { from: addDays(day, 1 - config.reasoning.outbreaks.days), to: day };
}

/** The collection points that raise the alarm on these days. `sightings` are the factory's, on at least these days. */
async function clustersIn(
  parts: ScheduledParts,
  factory_id: string,
  days: DayRange,
  sightings: Sign[],
): Promise<Cluster[]> {
  const rules = parts.config.reasoning.outbreaks;
  const inSpan = sightings.filter(
    (each) => each.collection_point_id !== null && each.day >= days.from && each.day <= days.to,
  );
  const byPoint = groupBy(inSpan, (each) => each.collection_point_id);
  if (![...byPoint.values()].some((each) => firstOnEachFarm(each).length >= rules.least_farms)) return [];

  const atRisk = new Map<string, number>();
  // Twice the span, so that farms that deliver seldom are still among those at risk.
  const lately = { from: addDays(days.from, -rules.days), to: days.to };
  for await (const { collection_point_id: id } of parts.season.activeFarmers(lately, factory_id)) {
    if (id !== null) atRisk.set(id, (atRisk.get(id) ?? 0) + 1);
  }
  const points = [...atRisk].map(([id, farms]): PointCount => {
    const diseased = firstOnEachFarm(byPoint.get(id) ?? []).length;
    return { id, farms: Math.max(farms, diseased), diseased };
  });
  return findClusters(points, rules);
}

/** More leaf from the same farms is no news, so the record is only brought up to date. */
async function refile(parts: ScheduledParts, outbreak: Analysis, sightings: Sign[]): Promise<void> {
  const { window, region_id, related_analyses, weight_kg } = outbreak;
  const days = { from: dayOf(window.from), to: laterDay(dayOf(window.to), sightings.at(-1)?.day ?? "") };
  const filing = { window: await windowOf(parts, region_id, days), ...reachOf(sightings) };
  if (!isDeepStrictEqual(filing, { window, related_analyses, weight_kg }))
    await parts.analyses.refile(outbreak.id, filing);
}

/** An outbreak that goes on keeps one current record, replaced whenever another farm joins it. */
async function recordOutbreak(
  parts: ScheduledParts,
  factory_id: string,
  cluster: Cluster,
  span: DayRange,
  publish?: boolean,
): Promise<number> {
  const point = { factory_id, collection_point_id: cluster.id };
  const lately = { ...point, ...OUTBREAKS, from: addDays(span.from, -1) };
  const [running] = (await parts.analyses.list(lately, { limit: 1 })).items;
  if (running && dayOf(running.window.to) > span.to) return 0;
  const began = running ? dayOf(running.window.from) : span.to;
  const sightings = await sightingsIn(parts, point, { from: earlierDay(began, span.from), to: span.to });
  if (running && firstOnEachFarm(sightings).length === running.related_analyses.length) {
    await refile(parts, running, sightings);
    return 0;
  }
  const days = { from: earlierDay(began, sightings[0]?.day ?? span.from), to: span.to };
  const record = await recordOf(parts, outbreakConclusion(parts, factory_id, cluster, { days, sightings }), running);
  return record ? parts.analyses.add([record], { publish }) : 0;
}

/** An outbreak that has lost farms is stated again from its latest alarm that still holds, or else withdrawn. */
async function recheck(parts: ScheduledParts, outbreak: Analysis, publish?: boolean): Promise<number> {
  const { factory_id, collection_point_id, window, standing, related_analyses, metadata } = outbreak;
  const days = { from: dayOf(window.from), to: dayOf(window.to) };
  const sightings = await sightingsIn(parts, { factory_id, collection_point_id: collection_point_id ?? "" }, days);
  const lostFarms = firstOnEachFarm(sightings).length < related_analyses.length;
  if (!lostFarms || standing.basis === "field" || standing.basis === "lab") {
    // The first release listed only the farms of the last span, and its records stay as they were.
    if (metadata.figures?.farms_in_all !== undefined) await refile(parts, outbreak, sightings);
    return 0;
  }
  const everywhere = await sightingsIn(parts, { factory_id }, { from: spanEnding(parts, days.from).from, to: days.to });
  for (let day = days.to; day >= days.from; day = addDays(day, -1)) {
    const clusters = await clustersIn(parts, factory_id, spanEnding(parts, day), everywhere);
    const cluster = clusters.find(({ id }) => id === collection_point_id);
    if (!cluster) continue;
    const record = await recordOf(parts, outbreakConclusion(parts, factory_id, cluster, { days, sightings }), outbreak);
    return record ? parts.analyses.add([record], { publish }) : 0;
  }
  await parts.analyses.withdraw(outbreak.id, { publish });
  return 0;
}

/** Holds stored outbreaks against the verdicts that now stand, since reviews and undone imports take cases away. */
export async function recheckOutbreaks(
  parts: ScheduledParts,
  filter: AnalysisFilter,
  publish?: boolean,
): Promise<number> {
  const outbreaks: Analysis[] = [];
  for await (const outbreak of everyItem((page) => parts.analyses.list({ ...filter, ...OUTBREAKS }, page)))
    outbreaks.push(outbreak);
  let stored = 0;
  for (const outbreak of outbreaks) stored += await recheck(parts, outbreak, publish);
  return stored;
}

export async function findOutbreaks(parts: ScheduledParts, options: ScheduledOptions): Promise<ScheduledCounts> {
  const { publish } = options;
  const counts = { analysed: 0, stored: await recheckOutbreaks(parts, { factory_id: options.factory_id }, publish) };
  const places = (await parts.season.places(options.factory_id)).filter((place) => place.kind === "collection_point");
  for (const [factory_id, points] of groupBy(places, (place) => place.factory_id)) {
    const latest = points.reduce((day, point) => laterDay(day, point.to), "");
    const spans = daysToAnalyse(parts, options, latest).map((day) => spanEnding(parts, day));
    const sightings = await sightingsIn(
      parts,
      { factory_id },
      { from: spans[0]?.from ?? latest, to: spans.at(-1)?.to ?? latest },
    );
    for (const span of spans) {
      options.signal?.throwIfAborted();
      counts.analysed += points.length;
      for (const cluster of await clustersIn(parts, factory_id, span, sightings)) {
        counts.stored += await recordOutbreak(parts, factory_id, cluster, span, publish);
      }
    }
  }
  return counts;
}
