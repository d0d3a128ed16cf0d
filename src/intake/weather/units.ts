import { SababuError } from "../../domain/sababu-error.js";
import { tidyNumber } from "../table/parse-number.js";
import type { WeatherReading } from "./weather-readings.js";

export type RainUnit = "mm" | "cm" | "inch" | "tenths";
export type TemperatureUnit = "c" | "f" | "tenths";
export type Units = { rain: RainUnit; temperature: TemperatureUnit };

const MILLIMETRES: Record<RainUnit, number> = { mm: 1, cm: 10, inch: 25.4, tenths: 0.1 };
const METRIC: Units = { rain: "mm", temperature: "c" };
const IMPERIAL: Units = { rain: "inch", temperature: "f" };

export function toMillimetres(value: number, unit: RainUnit): number {
  return tidyNumber(value * MILLIMETRES[unit]);
}

export function toCelsius(value: number, unit: TemperatureUnit): number {
  return unit === "c" ? value : tidyNumber(unit === "f" ? ((value - 32) * 5) / 9 : value / 10);
}

/** The unit that a title such as "Rainfall in inches" states. */
export function rainUnitIn(title: string): RainUnit | null {
  if (/\binch(es)?\b|\(ins?\.?\)/i.test(title)) return "inch";
  return /(?<![/-])\b(mm|millimet(re|er)s)\b(?!\/(?!day|hour)|-)/i.test(title) ? "mm" : null;
}

function share<T>(values: T[], test: (value: T) => boolean): number {
  return values.filter(test).length / Math.max(1, values.length);
}

/** No farm's highs pass 48 °C on a third of its days. One or two wild values are a faulty sensor instead. */
function looksFahrenheit(highs: number[]): boolean {
  const hot = highs.filter((high) => high > 48 && high < 135).length;
  return hot * 3 >= highs.length && hot >= Math.min(2, highs.length) && hot > 0;
}

/** A gauge is read to a tenth of a millimetre, but to a hundredth of an inch. */
function looksInches(wet: number[]): boolean {
  const hundredths = share(wet, (value) => !Number.isInteger(tidyNumber(value * 10)));
  const small = share(wet, (value) => value < 3);
  return (
    wet.length >= 2 && wet.every((value) => value < 12) && small >= (hundredths >= 0.3 ? 0.7 : wet.length >= 20 ? 1 : 2)
  );
}

/** The units of the values that state none. A provider writes a whole file in one system; a person may not. */
export function unstatedUnits(
  file: string,
  readings: WeatherReading[],
  stated: "metric" | "imperial" | null,
): { units: Units; warning?: string } {
  if (stated) return { units: stated === "metric" ? METRIC : IMPERIAL };
  const highs = readings.flatMap((each) =>
    each.temperatureUnit ? [] : (each.temp_max_c ?? each.temperature ?? each.temp_min_c ?? []),
  );
  const wet = readings.flatMap((each) => (each.rainUnit || !each.rain_mm ? [] : each.rain_mm));
  const provider = readings[0]?.provider ?? null;
  const allWhole = [...highs, ...wet].every(Number.isInteger);
  if (
    provider === "ghcn" &&
    allWhole &&
    (highs.length > 0 ? share(highs, (high) => high >= 135) > 0.2 : wet.length >= 10)
  ) {
    return {
      units: { rain: "tenths", temperature: "tenths" },
      warning: `${file}: read as tenths of a millimetre and of a degree, as NOAA stores them.`,
    };
  }
  const fahrenheit = looksFahrenheit(highs);
  if (fahrenheit && provider !== null) {
    return {
      units: IMPERIAL,
      warning: `${file} states no units and its values look imperial, so they were converted from °F and inches. --units settles it.`,
    };
  }
  const saysFahrenheit = wet.length > 0 && readings.some((each) => each.temperatureUnit === "f");
  const otherwiseMetric =
    highs.length > 0 || readings.some((each) => each.temperatureUnit === "c") || provider === "grid";
  if (!fahrenheit && !saysFahrenheit && (otherwiseMetric || !looksInches(wet))) return { units: METRIC };
  const doubt = fahrenheit ? "its temperatures look like Fahrenheit" : "its rain looks like inches";
  throw new SababuError(
    "ambiguous_units",
    `${file} does not state its units, and ${doubt}. Say which with --units imperial or --units metric (intake.units).`,
  );
}
