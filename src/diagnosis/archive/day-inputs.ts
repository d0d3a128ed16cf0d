import { crc32 } from "node:zlib";
import type { Catalogue } from "../../catalogue/condition.js";
import type { Config } from "../../config/config-schema.js";
import { dayNumber } from "../../domain/day.js";
import type { SeasonReader } from "../../ports/season-store.js";
import type { RegionTrack } from "../evidence/region-track.js";
import { sum } from "../evidence/statistics.js";
import { EVENT_DAYS } from "../layers/farm-circumstances.js";
import { layeredModel } from "../layers/layered-model.js";
import type { DayInput } from "../layers/weigh-day.js";
import { digestOf } from "../queue/basis.js";
import { viewSeason } from "../season-view.js";
import type { Inputs } from "./manifest.js";

/** A factory's days, as the summaries list them, and all that a day needs but its deliveries. */
export type FactoryInputs = { days: Inputs[]; around(day: number): Omit<DayInput, "deliveries"> };

export type InputParts = { season: SeasonReader; config: Config; catalogue: Catalogue };

// It prompts no cause, but the soil's evidence quotes it.
const QUOTED_EVENTS = ["fertiliser"];

const shortDigest = (value: unknown): string => digestOf(value).slice(0, 10);

export async function readInputs(
  { season, config, catalogue }: InputParts,
  factory_id: string,
): Promise<FactoryInputs> {
  const view = viewSeason(season, config);
  const regions = new Map<string, { track: RegionTrack; country: string | null }>();
  for (const { kind, id } of [{ kind: "region", id: "" }, ...(await season.places(factory_id))]) {
    if (kind !== "region") continue;
    const region_id = id || null;
    const country = (await view.region(region_id))?.country ?? null;
    regions.set(id, { track: await view.track({ factory_id, region_id }), country });
  }

  const kinds = new Set([...QUOTED_EVENTS, ...layeredModel(catalogue, config.grading).promptingEvents]);
  const events = (await view.fieldEvents(factory_id))
    .filter((event) => kinds.has(event.kind))
    .map((event) => ({ ...event, notes: null }))
    .map((event) => ({ event, day: dayNumber(event.date), checksum: crc32(JSON.stringify(event)) }));
  const inForceOn = (today: number): typeof events =>
    events.filter(({ day }) => day <= today && day >= today - EVENT_DAYS);

  function inputsOn(day: number): Inputs {
    const inForce = inForceOn(day);
    const deliveries: unknown[] = [sum(inForce, ({ event, checksum }) => (event.farmer_id === null ? 0 : checksum))];
    const setting: unknown[] = [sum(inForce, ({ event, checksum }) => (event.farmer_id === null ? checksum : 0))];
    const weights: unknown[] = [];
    const totals = { rows: 0, weight_kg: 0 };
    for (const [id, { track, country }] of regions) {
      const summary = track.summaries.get(day);
      if (!summary) continue;
      const { log_weight: _, ...leaf } = summary.measures;
      totals.rows += summary.deliveries;
      totals.weight_kg += summary.weight_kg;
      // The first release's summaries have no checksum.
      deliveries.push(id, summary.checksum?.[0] ?? summary);
      weights.push(summary.checksum?.[1]);
      setting.push(id, country, track.on(day).exposure, leaf);
    }
    return {
      day,
      ...totals,
      deliveries: shortDigest(deliveries),
      weights: shortDigest(weights),
      setting: shortDigest(setting),
    };
  }

  const days = new Set([...regions.values()].flatMap(({ track }) => [...track.summaries.keys()]));
  // A delivery that has come since the summaries were made may name a region that they lack.
  const trackOf = (region: string): RegionTrack => (regions.get(region) ?? regions.get(""))?.track as RegionTrack;
  return {
    days: [...days].sort((a, b) => a - b).map(inputsOn),
    around: (day) => ({
      day,
      events: inForceOn(day).map(({ event }) => event),
      driversIn: (region) => trackOf(region).on(day).drivers,
    }),
  };
}
