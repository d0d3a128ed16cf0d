import { BoundedCache } from "../catalogue/bounded-cache.js";
import type { Config } from "../config/config-schema.js";
import { dayFromNumber, dayNumber } from "../domain/day.js";
import type { DaySummary } from "../domain/day-summary.js";
import type { FieldEvent } from "../domain/field-event.js";
import { memoised } from "../domain/memoised.js";
import type { Region } from "../domain/region.js";
import { placeKey, type WeatherDay } from "../domain/weather-day.js";
import type { SeasonReader } from "../ports/season-store.js";
import { type RegionTrack, trackRegion } from "./evidence/region-track.js";
import { mergeWeather } from "./evidence/weather-record.js";

export type Site = { factory_id: string; region_id: string | null; altitude_m?: number | null };

/** What another system says of the region, which goes before the store's own. */
export type Outside = { region: Region | null; weather: WeatherDay[] };

/** The store as it stood for one pass, with each place worked out once. */
export type SeasonView = {
  region(region_id: string | null): Promise<Region | null>;
  track(site: Site, outside?: Outside): Promise<RegionTrack>;
  pointOn(factory_id: string, collection_point_id: string, day: number): Promise<DaySummary | null>;
  fieldEvents(factory_id: string): Promise<FieldEvent[]>;
};

// Farms within this height of each other share their corrected temperatures.
const ALTITUDE_STEP_M = 100;
const POINT_DAYS_AT_ONCE = 64;

export function viewSeason(season: SeasonReader, config: Config): SeasonView {
  const regions = memoised(() => season.regions());
  const tracks = new BoundedCache<Promise<RegionTrack>>(16);
  const weatherRows = new BoundedCache<Promise<WeatherDay[]>>(4);
  const points = new BoundedCache<Promise<Map<number, DaySummary>>>(64);
  const events = new BoundedCache<Promise<FieldEvent[]>>(4);

  const region = memoised(async (id: string | null): Promise<Region | null> => {
    const all = id === null ? [] : await regions(null);
    const alike = (each: Region): boolean =>
      [each.region_id, each.name].some((name) => placeKey(name) === placeKey(id));
    return all.find((each) => each.region_id === id) ?? all.find(alike) ?? null;
  });

  const weatherOf = (id: string | null, known: Region | null): Promise<WeatherDay[]> => {
    const keys = [...new Set([null, id, known?.region_id ?? null, known?.name ?? null].map(placeKey))];
    return weatherRows.remember(keys.join(" "), () => season.weather(keys));
  };

  return {
    region,
    async track({ factory_id, region_id, altitude_m = null }, outside) {
      const known = outside?.region ?? (await region(region_id));
      const stored = await weatherOf(region_id, known);
      const ownHeight = altitude_m !== null && stored.some((row) => row.elevation_m !== null);
      const altitude = ownHeight
        ? Math.round(altitude_m / ALTITUDE_STEP_M) * ALTITUDE_STEP_M
        : (known?.altitude_m ?? null);
      const build = async (): Promise<RegionTrack> => {
        const settings = config.reasoning.weather;
        return trackRegion({
          summaries: await season.summaries({ factory_id, kind: "region", id: region_id ?? "" }),
          weather: mergeWeather([...(outside?.weather ?? []), ...stored], altitude, settings.lapse_c_per_km),
          calendar: known?.flush_calendar ?? null,
          settings,
        });
      };
      const told = outside && (outside.region !== null || outside.weather.length > 0);
      return told ? build() : tracks.remember(JSON.stringify([factory_id, region_id, altitude]), build);
    },
    async pointOn(factory_id, id, day) {
      const first = day - (day % POINT_DAYS_AT_ONCE);
      const stretch = await points.remember(JSON.stringify([factory_id, id, first]), async () => {
        const range = { from: dayFromNumber(first), to: dayFromNumber(first + POINT_DAYS_AT_ONCE - 1) };
        const summaries = await season.summaries({ factory_id, kind: "collection_point", id }, range);
        return new Map(summaries.map((summary) => [dayNumber(summary.day), summary]));
      });
      return stretch.get(day) ?? null;
    },
    fieldEvents: (factory_id) => events.remember(factory_id, () => season.fieldEvents(factory_id)),
  };
}
