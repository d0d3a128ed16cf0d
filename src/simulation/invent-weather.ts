import { addDays, type Day } from "../domain/day.js";
import type { Random } from "../domain/random.js";
import type { WeatherDay } from "../domain/weather-day.js";

// Chance of a wet day in each month, shaped like the two rainy seasons west of the Rift.
const WET_DAY_SHARE = [0.25, 0.17, 0.35, 0.8, 0.72, 0.55, 0.5, 0.6, 0.6, 0.66, 0.68, 0.36];
const PERSISTENCE = 0.5;

const tenths = (value: number): number => Math.round(value * 10) / 10;

export function inventWeather(random: Random, place: string, altitude: number, from: Day, days: number): WeatherDay[] {
  let wet = false;
  let chill = 0;
  return Array.from({ length: days }, (_, index) => {
    const date = addDays(from, index);
    const share = WET_DAY_SHARE[Number(date.slice(5, 7)) - 1] ?? 0.5;
    wet = random.chance(share * (1 - PERSISTENCE) + (wet ? PERSISTENCE : 0));
    chill = 0.6 * chill + random.normal(0, 1.4);
    const lowest = 23.5 - altitude * 0.0065 + chill - (wet ? 0 : 1.5);
    return {
      place,
      date,
      rain_mm: tenths(wet ? 1 + Math.min(90, Math.exp(random.normal(1.6, 0.9))) : random.between(0, 0.6)),
      temp_min_c: tenths(lowest),
      temp_max_c: tenths(lowest + (wet ? 10 : 15) + random.normal(0, 1)),
      humidity_percentage: Math.round(Math.min(99, random.normal(wet ? 82 : 62, 6))),
      humid_hours: null,
      source: "station",
      elevation_m: null,
    };
  });
}
