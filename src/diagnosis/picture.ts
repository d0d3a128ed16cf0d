import type { WeatherSettings } from "../config/reasoning-settings.js";
import type { Analysis } from "../domain/analysis.js";
import { CATEGORIES, type Category } from "../domain/category.js";
import { type Day, dayFromNumber, dayNumber } from "../domain/day.js";
import { scoreCategories, type TriageWeights } from "../domain/triage-version.js";
import type { Assessment } from "./analyzer.js";
import type { DiagnosisContext } from "./context.js";
import type { RegionTrack } from "./evidence/region-track.js";
import { rounded } from "./evidence/statistics.js";
import { spreadIn } from "./evidence/summarise-day.js";

/** A diagnosis's evidence, laid out for drawing. */
export type Picture = {
  weather: {
    date: Day;
    days_before: number;
    rain_mm: number | null;
    temp_min_c: number | null;
    temp_max_c: number | null;
    lag_weight: number;
  }[];
  measures: {
    measure: "primary" | "coarse" | "banji" | "damaged" | "moisture";
    own_normal: number | null;
    days: { date: Day; farmer: number | null; neighbours: number | null }[];
  }[];
  alternatives: { category: Category; probability: number }[];
};

const WEATHER_DAYS = 14;
const HISTORY_DAYS = 60;
const LEAST_FARMERS = 3;

const daysUpTo = (last: number, length: number): number[] =>
  Array.from({ length }, (_, index) => last - length + 1 + index);

type Drawn = { context: DiagnosisContext; assessment: Assessment; track: RegionTrack; weights: TriageWeights };

export function pictureOf(
  analysis: Analysis,
  { context, assessment, track, weights }: Drawn,
  settings: WeatherSettings,
): Picture {
  const today = dayNumber(context.day);
  const tenths = (value: number | null | undefined): number | null =>
    typeof value === "number" ? rounded(value, 1) : null;
  const own = new Map([...context.history, ...context.window].map((day) => [day.day, day.figures]));

  // The stored features and findings are what was decided on, whatever has been loaded since.
  const scored = scoreCategories(analysis.features ?? assessment.features, weights);
  const reported = [analysis.diagnosis, ...analysis.secondary_diagnoses];
  const alternatives = CATEGORIES.map((category) => ({
    category,
    probability: reported.find((finding) => finding?.category === category)?.confidence ?? rounded(scored[category], 2),
  }));

  return {
    weather: daysUpTo(today, WEATHER_DAYS).map((day) => {
      const { rain_mm, temp_min_c, temp_max_c } = track.weather.get(day) ?? {};
      const readings = { rain_mm: tenths(rain_mm), temp_min_c: tenths(temp_min_c), temp_max_c: tenths(temp_max_c) };
      return {
        date: dayFromNumber(day),
        days_before: today - day,
        ...readings,
        lag_weight: settings.lag_weights[today - day - 1] ?? 0,
      };
    }),
    measures: (["loss", "coarse", "banji", "damaged", "moisture"] as const).flatMap((figure) => {
      const comparison = assessment.comparisons.find((each) => each.figure === figure);
      if (!comparison) return [];
      const shown = (value: number | null): number | null =>
        tenths(value !== null && figure === "loss" ? 100 - value : value);
      const days = daysUpTo(today, HISTORY_DAYS).map((day) => {
        const summary = track.summaries.get(day);
        const [farmers, , , median] = (summary && spreadIn(summary, figure)) ?? [0, 0, 0, 0];
        const neighbours = farmers < LEAST_FARMERS ? null : shown(median);
        return { date: dayFromNumber(day), farmer: shown(own.get(day)?.[figure] ?? null), neighbours };
      });
      return { measure: figure === "loss" ? "primary" : figure, own_normal: shown(comparison.own_normal), days };
    }),
    alternatives: alternatives.sort((a, b) => b.probability - a.probability),
  };
}
