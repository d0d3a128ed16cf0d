import type { WeatherSettings } from "../../config/reasoning-settings.js";
import { dayFromNumber } from "../../domain/day.js";
import { memoised } from "../../domain/memoised.js";
import type { FlushCalendar } from "../../domain/region.js";
import { type SoilWater, soilWaterOf } from "./soil-water.js";
import { rounded } from "./statistics.js";
import { type Strain, type WeatherEvent, weatherEventsOn } from "./weather-events.js";
import type { WeatherRecord } from "./weather-record.js";

export type LaggedEvent = WeatherEvent & { days_before: number; weight: number };

/** The weather that a day's leaf grew in. */
export type Exposure = {
  /** The share of the look-back for which rain, and temperature, are known. */
  rain_known: number;
  temperature_known: number;
  /** From 0 to 1, each event counted by its force and its lag. */
  strain: Record<Strain, number>;
  /** The weightiest first. */
  events: LaggedEvent[];
  rain_mm: number;
  /** The most that fell on the day itself or the one before. */
  latest_rain_mm: number | null;
  /** `growth` is the pace at which shoots can grow, as a multiple of the usual one. */
  soil_water: { deficit_mm: number; stress: number; growth: number } | null;
  coldest_c: number | null;
  days: number;
  flush: string | null;
  sensitivity: number;
};

// The lag weights are unconfirmed, so an event just outside them still shifts the odds a little.
const BEYOND_WEIGHTS = { days: 4, weight: 0.12 };

export function flushOn(calendar: FlushCalendar | null, day: number): string | null {
  const date = dayFromNumber(day).slice(5);
  const within = ({ start, end }: { start: string; end: string }): boolean =>
    start <= end ? start <= date && date <= end : date >= start || date <= end;
  return Object.entries(calendar ?? {}).find(([, span]) => within(span))?.[0] ?? null;
}

function lagWeight(strain: Strain, daysBefore: number, weights: number[]): number {
  // Drought is a state, not a blow: it acts while it lasts and fades once rain comes.
  if (strain === "dry") return Math.max(0, 1 - Math.max(0, daysBefore - 2) / weights.length);
  // Frost burns the shoots that are plucked that very morning.
  const least = strain === "cold" && daysBefore <= 2 ? 0.6 : BEYOND_WEIGHTS.weight;
  return Math.max(least, weights[daysBefore - 1] ?? 0);
}

/** A place's exposure on any day, each worked out once, and from nothing dated later. */
export function exposuresOf(
  record: WeatherRecord,
  calendar: FlushCalendar | null,
  settings: WeatherSettings,
): (day: number) => Exposure {
  const eventsOn = memoised((day: number) => weatherEventsOn(record, day, settings));
  const soilWaterOn = soilWaterOf(record);
  return memoised((day: number) => exposureOn(day, { record, eventsOn, soilWaterOn }, calendar, settings));
}

type Weather = {
  record: WeatherRecord;
  eventsOn(day: number): WeatherEvent[];
  soilWaterOn(day: number): SoilWater | null;
};

function exposureOn(
  day: number,
  { record, eventsOn, soilWaterOn }: Weather,
  calendar: FlushCalendar | null,
  settings: WeatherSettings,
): Exposure {
  const days = settings.lag_weights.length;
  const flush = flushOn(calendar, day);
  const latest = [day, day - 1].flatMap((each) => record.get(each)?.rain_mm ?? []);
  const water = soilWaterOn(day);
  const exposure: Exposure = {
    rain_known: 0,
    temperature_known: 0,
    strain: { wet: 0, dry: 0, cold: 0, heat: 0, humid: 0 },
    events: [],
    rain_mm: 0,
    latest_rain_mm: latest.length === 0 ? null : Math.max(...latest),
    soil_water: water && {
      deficit_mm: Math.round(water.deficit_mm),
      stress: rounded(water.stress, 2),
      growth: rounded(water.growth / water.usual_growth, 2),
    },
    coldest_c: null,
    days,
    flush,
    sensitivity: settings.flush_sensitivity[flush ?? ""] ?? 1,
  };

  for (let before = 1; before <= days; before++) {
    const { rain_mm = null, temp_min_c = null } = record.get(day - before) ?? {};
    if (rain_mm !== null) exposure.rain_known++;
    exposure.rain_mm += rain_mm ?? 0;
    if (temp_min_c === null) continue;
    exposure.temperature_known++;
    exposure.coldest_c = Math.min(temp_min_c, exposure.coldest_c ?? temp_min_c);
  }
  exposure.rain_mm = rounded(exposure.rain_mm, 1);
  exposure.rain_known /= days;
  exposure.temperature_known /= days;

  for (let before = 0; before <= days + BEYOND_WEIGHTS.days; before++) {
    for (const event of eventsOn(day - before)) {
      const weight = event.force * lagWeight(event.strain, before, settings.lag_weights);
      const sofar = exposure.strain[event.strain];
      // One spell is reported on each of its days, so only its latest counts.
      if (weight === 0 || (event.strain === "dry" && weight <= sofar)) continue;
      exposure.strain[event.strain] = event.strain === "dry" ? weight : 1 - (1 - sofar) * (1 - weight);
      exposure.events.push({ ...event, days_before: before, weight });
    }
  }
  exposure.events.sort((a, b) => b.weight - a.weight);
  return exposure;
}
