import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { dayNumber } from "../../domain/day.js";
import type { WeatherDay } from "../../domain/weather-day.js";
import { needsData } from "../../testing/needs.js";
import { readFile } from "../testing/read-all.js";

type Facts = Record<string, unknown>;

const FILES = [
  "kenya-tea-counties.csv",
  "open-meteo-daily-eldoret.json",
  "open-meteo-daily-assam.csv",
  "open-meteo-hourly-imperial.csv",
  "nasa-power-gabes.csv",
  "nasa-power-munnar.json",
  "ghcn-daily-sri-lanka.csv",
];

function longestDryRun(days: WeatherDay[]): number {
  let [longest, run, previous] = [0, 0, Number.NaN];
  for (const { date, rain_mm } of days) {
    run = rain_mm !== null && rain_mm < 1 ? (dayNumber(date) === previous + 1 ? run : 0) + 1 : 0;
    [longest, previous] = [Math.max(longest, run), dayNumber(date)];
  }
  return longest;
}

function factsOf(days: WeatherDay[]): Facts {
  const known = (figure: "rain_mm" | "temp_min_c" | "temp_max_c" | "humid_hours"): number[] =>
    days.flatMap((day) => day[figure] ?? []);
  const [rain, lows, highs] = [known("rain_mm"), known("temp_min_c"), known("temp_max_c")];
  const [first = "", last = ""] = [days[0]?.date, days.at(-1)?.date];
  const wettest = Math.max(...rain);
  return {
    days: days.length,
    first_date: first,
    last_date: last,
    absent_dates: dayNumber(last) - dayNumber(first) + 1 - days.length,
    days_rain_gt_50mm: rain.filter((mm) => mm > 50).length,
    days_tmin_lt_2c: lows.filter((low) => low < 2).length,
    days_tmax_gt_35c: highs.filter((high) => high > 35).length,
    missing: { rain: days.length - rain.length, tmin: days.length - lows.length, tmax: days.length - highs.length },
    rain_total_mm: +rain.reduce((sum, mm) => sum + mm).toFixed(1),
    wettest_day: [days.find(({ rain_mm }) => rain_mm === wettest)?.date, +wettest.toFixed(2)],
    lowest_tmin_c: +Math.min(...lows).toFixed(2),
    highest_tmax_c: +Math.max(...highs).toFixed(2),
    longest_run_days_rain_lt_1mm: longestDryRun(days),
    // A day has humid hours only if its hours were read.
    hours: known("humid_hours").length * 24,
    days_with_more_than_12_hours_rh_gt_90: known("humid_hours").filter((hours) => hours > 12).length,
    cells_equal_minus_999: Object.fromEntries(
      days.flatMap((day) => Object.entries(day).filter(([, value]) => value === -999)),
    ),
  };
}

it.for(FILES)("reads %s as it was independently computed", async (name, context) => {
  const { files } = JSON.parse(readFileSync(needsData(context, "weather/expected.json"), "utf8")) as {
    files: Record<string, Facts & { series?: Record<string, Facts> }>;
  };
  expect(Object.keys(files)).toEqual(FILES);
  const { records, refused, warnings } = await readFile("weather", needsData(context, `weather/${name}`));
  expect([refused, warnings]).toEqual([[], []]);
  const series = files[name]?.series ?? { "": files[name] ?? {} };
  expect(new Set(records.map(({ place }) => place ?? ""))).toEqual(new Set(Object.keys(series)));
  for (const [place, expected] of Object.entries(series)) {
    const facts = factsOf(records.filter((day) => (day.place ?? "") === place));
    expect(Object.fromEntries(Object.keys(expected).map((fact) => [fact, facts[fact]]))).toEqual(expected);
  }
});
