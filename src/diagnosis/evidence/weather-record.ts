import { dayNumber } from "../../domain/day.js";
import type { WeatherDay } from "../../domain/weather-day.js";

export type Readings = Pick<
  WeatherDay,
  "rain_mm" | "temp_min_c" | "temp_max_c" | "humidity_percentage" | "humid_hours"
>;

export type RecordedDay = Readings & {
  /** Degrees added to the source's temperatures to bring them to the farm's height. */
  corrected_by_c: number;
};

/** One place's weather by day number, oldest first. */
export type WeatherRecord = ReadonlyMap<number, RecordedDay>;

const SOURCE_RANK = { gauge: 0, station: 2, grid: 4 };

/** For each reading, the best source that has it: a gauge before a grid, and the place's own before the factory's. */
export function mergeWeather(rows: WeatherDay[], altitude: number | null, lapsePerKm: number): WeatherRecord {
  const rank = (row: WeatherDay): number => SOURCE_RANK[row.source] + (row.place === null ? 1 : 0);
  const ordered = rows.map((row) => ({ row, day: dayNumber(row.date) }));
  ordered.sort((a, b) => a.day - b.day || rank(a.row) - rank(b.row));

  const record = new Map<number, RecordedDay>();
  for (const { row, day } of ordered) {
    const known = record.get(day);
    const above = altitude === null || row.elevation_m === null ? 0 : altitude - row.elevation_m;
    const correction = (-above / 1000) * lapsePerKm;
    const corrected = (degrees: number | null): number | null => (degrees === null ? null : degrees + correction);
    record.set(day, {
      rain_mm: known?.rain_mm ?? row.rain_mm,
      temp_min_c: known?.temp_min_c ?? corrected(row.temp_min_c),
      temp_max_c: known?.temp_max_c ?? corrected(row.temp_max_c),
      humidity_percentage: known?.humidity_percentage ?? row.humidity_percentage,
      humid_hours: known?.humid_hours ?? row.humid_hours,
      corrected_by_c: known && (known.temp_min_c ?? known.temp_max_c) !== null ? known.corrected_by_c : correction,
    });
  }
  return record;
}
