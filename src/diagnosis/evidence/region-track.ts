import type { Drivers } from "../../catalogue/causes-file.js";
import type { WeatherSettings } from "../../config/reasoning-settings.js";
import { dayNumber } from "../../domain/day.js";
import type { DaySummary } from "../../domain/day-summary.js";
import { memoised } from "../../domain/memoised.js";
import type { FlushCalendar } from "../../domain/region.js";
import { driversOf } from "./weather-drivers.js";
import { type Exposure, exposuresOf } from "./weather-exposure.js";
import type { WeatherRecord } from "./weather-record.js";

export type RegionDay = { summary: DaySummary | null; exposure: Exposure; drivers: Drivers };

/** A region through time. What it gives for a day rests on nothing dated later. */
export type RegionTrack = { on(day: number): RegionDay; weather: WeatherRecord; summaries: Map<number, DaySummary> };

export type TrackInput = {
  summaries: DaySummary[];
  weather: WeatherRecord;
  calendar: FlushCalendar | null;
  settings: WeatherSettings;
};

export function trackRegion({ summaries, weather, calendar, settings }: TrackInput): RegionTrack {
  const byDay = new Map(summaries.map((summary) => [dayNumber(summary.day), summary]));
  const exposureOn = exposuresOf(weather, calendar, settings);
  const on = memoised((day: number): RegionDay => {
    const exposure = exposureOn(day);
    return { summary: byDay.get(day) ?? null, exposure, drivers: driversOf(exposure) };
  });
  return { on, weather, summaries: byDay };
}
