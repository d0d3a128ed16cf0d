import type { Config } from "../../config/config-schema.js";
import { type DayRange, dayNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import type { ActiveFarmer, SeasonReader } from "../../ports/season-store.js";
import { sum } from "../evidence/statistics.js";
import type { WeatherRecord } from "../evidence/weather-record.js";
import { viewSeason } from "../season-view.js";
import type { WeatherFigures } from "./match-conditions.js";

export type SubjectScope = "farmer" | "collection_point" | "region";

/** A farmer or a place, with its deliveries and weather over some days. */
export type Subject = {
  place: Omit<ActiveFarmer, "farmer_id"> & { farmer_id: string | null };
  deliveries: Delivery[];
  weather: WeatherFigures;
};

function weatherOver(record: WeatherRecord, { from, to }: DayRange): WeatherFigures {
  const days = Array.from({ length: dayNumber(to) - dayNumber(from) + 1 }, (_, n) => record.get(dayNumber(from) + n));
  const rain = days.flatMap((day) => day?.rain_mm ?? []);
  const nights = days.flatMap((day) => day?.temp_min_c ?? []);
  return {
    rain_mm: rain.length > 0 ? sum(rain, (mm) => mm) : null,
    every_day_read: rain.length === days.length,
    temp_min_c: nights.length > 0 ? Math.min(...nights) : null,
  };
}

/** Everyone who delivered in the range, one subject at a time. A farmer counts where they last delivered. */
export async function* subjectsOf(
  { season, config }: { season: SeasonReader; config: Config },
  scope: SubjectScope,
  range: DayRange,
): AsyncIterable<Subject> {
  const view = viewSeason(season, config);
  const groups = new Map<string, { place: Subject["place"]; farmers: ActiveFarmer[] }>();
  for await (const farmer of season.activeFarmers(range)) {
    const id = farmer[`${scope}_id`];
    if (id === null) continue;
    const key = JSON.stringify([farmer.factory_id, id]);
    const place = {
      ...farmer,
      farmer_id: scope === "farmer" ? id : null,
      collection_point_id: scope === "region" ? null : farmer.collection_point_id,
    };
    const group = groups.get(key) ?? { place, farmers: [] };
    groups.set(key, group);
    group.farmers.push(farmer);
  }
  for (const { place, farmers } of groups.values()) {
    const deliveries: Delivery[] = [];
    for (const farmer of farmers) deliveries.push(...(await season.deliveriesOf(farmer, range)));
    yield { place, deliveries, weather: weatherOver((await view.track(place)).weather, range) };
  }
}
