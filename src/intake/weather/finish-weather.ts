import { SababuError } from "../../domain/sababu-error.js";
import { placeKey, type WeatherDay } from "../../domain/weather-day.js";
import type { Batch, ReadOptions } from "../reading.js";
import { listed } from "../table/layout.js";
import { dailyWeather } from "./daily-weather.js";
import { makeMetricAndPossible } from "./possible-values.js";
import { unstatedUnits } from "./units.js";
import type { WeatherReading, WeatherRows } from "./weather-readings.js";

/** Names the unnamed points of a file that has several, and applies the place that the user gave. */
function placed(file: string, readings: WeatherReading[], place: string | undefined): WeatherReading[] {
  const unnamed = readings.filter((reading) => reading.place === null);
  if (new Set(unnamed.map(({ coordinates }) => coordinates)).size > 1) {
    for (const reading of unnamed) reading.place = reading.coordinates;
  }
  if (place === undefined) return readings;
  const places = [...new Set(readings.map((reading) => reading.place ?? ""))];
  const isWanted = (name?: string | null): boolean => placeKey(name ?? null) === placeKey(place);
  const kept =
    places.length <= 1
      ? readings
      : readings.filter((each) => isWanted(each.place) || isWanted(each.stationName?.split(",")[0]));
  if (kept.length === 0 && places.length > 1) {
    throw new SababuError(
      "place_not_found",
      `${file} holds the weather of several places (${listed(places)}), and none is "${place}". Name one of them, or keep one place in the file.`,
    );
  }
  for (const reading of kept) reading.place = place;
  return kept;
}

/** What can be settled only with every reading in hand: units, places, and hours into days. */
export function finishWeather(
  file: string,
  all: WeatherReading[],
  rows: WeatherRows,
  options: ReadOptions,
): Omit<Batch<WeatherDay>, "reading"> {
  const { intake } = options.config;
  const { units, warning } = unstatedUnits(file, all, options.choices?.units ?? intake.units);
  const readings = placed(file, all, options.place);
  const refused = rows.setAside.concat(readings.flatMap((reading) => makeMetricAndPossible(reading, units)));
  const { days, conflicts } = dailyWeather(readings, intake.humid_above_percentage);
  const warnings = warning ? [warning] : [];
  if (conflicts > 0)
    warnings.push(`${file}: ${conflicts} of its dates have two different readings. The later row counts.`);
  if (rows.blanks > 0) {
    warnings.push(
      `${file}: ${rows.blanks} of its days have a blank for rain, read as unknown. If a blank means dry, say so with --blank-rain dry (intake.blank_rain).`,
    );
  }
  return { records: days, refused, warnings };
}
