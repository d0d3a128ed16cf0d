import type { ReadOptions } from "../reading.js";
import { ALTITUDE, LATITUDE, LONGITUDE } from "../records/common-fields.js";
import type { TableSpec } from "../table/table-spec.js";
import { withHeadings } from "./headerless-exports.js";
import { unfoldGrids } from "./rain-grids.js";
import { expandWeather } from "./weather-documents.js";

function extreme(word: "min" | "max", ...others: string[]): string[] {
  return [
    `temp ${word}`,
    `temp 2m ${word}`,
    `t2m ${word}`,
    `t ${word}`,
    `${word} air temp`,
    `daily ${word} temp`,
    word,
    ...others,
  ];
}

export function weatherSpec(options: ReadOptions, fileName: string): TableSpec {
  return {
    what: "weather",
    sheetNames: /weather|rain|gauge/i,
    required: [
      ["date", "year"],
      ["rain_mm", "temp_min_c", "temp_max_c", "temperature", "humidity_percentage"],
    ],
    fields: {
      place: {
        names: [
          "region id",
          "region",
          "county",
          "district",
          "zone",
          "station",
          "station id",
          "location",
          "location id",
          "station name",
          "gauge",
          "site",
          "estate",
          "city",
          "town",
          "name",
        ],
      },
      station_name: { names: ["name"], shared: true },
      date: {
        names: [
          "date time",
          "valid time",
          "timestamp",
          "observation date",
          "reading date",
          "yyyymmdd",
          "tarehe",
          "time",
          "day",
        ],
        type: "date",
      },
      year: { names: ["yr", "yyyy", "mwaka"] },
      month: { names: ["mo", "mwezi"] },
      day: { names: ["dy", "dd", "date", "siku"], shared: true },
      day_of_year: { names: ["doy"] },
      hour: { names: ["hr", "time", "reading time"], shared: true },
      // Open-Meteo's `rain` leaves out showers, so precipitation comes first.
      rain_mm: {
        names: [
          "precip sum",
          "precip",
          "prectotcorr",
          "prectotcorr sum",
          "prectot",
          "prcp",
          "rain sum",
          "rain",
          "daily rain",
          "total rain",
          "total precip",
          "rain amount",
          "rain gauge",
          "gauge reading",
          "mvua",
          "ppt",
          "rf",
          "reading",
          "mm",
          "inch",
        ],
        type: "number",
      },
      temp_min_c: { names: extreme("min", "low temp", "low"), type: "number" },
      temp_max_c: { names: extreme("max", "high temp", "high"), type: "number" },
      temperature: { names: ["temp 2m", "t2m", "air temp"], type: "number" },
      humidity_percentage: {
        names: [
          "relative humidity 2m mean",
          "relative humidity 2m",
          "rh2m",
          "rhum",
          "rhav",
          "humidity",
          "humidity mean",
          "relative humidity",
          "mean relative humidity",
          "rh",
          "rh mean",
        ],
        type: "large_percent",
      },
      humid_hours: { type: "number" },
      elevation: ALTITUDE,
      latitude: LATITUDE,
      longitude: LONGITUDE,
      source: { names: ["data source"] },
    },
    expand: expandWeather,
    reshape: (batches) => unfoldGrids(withHeadings(batches), fileName, options.choices?.year),
  };
}
