import { dayNumber } from "../domain/day.js";
import type { Random } from "../domain/random.js";
import type { WeatherDay } from "../domain/weather-day.js";
import type { Effect } from "./effect.js";
import { GRADER_WORDS } from "./grader-words.js";
import type { World } from "./world.js";

const FROST_BELOW_C = 3.5;
const DROUGHT_RECOVERY_DAYS = 4;

/** What a region's weather does to all its farms. `firstDay` is the day number of the season's day 0. */
export function weatherEffects(random: Random, world: World, record: WeatherDay[], firstDay: number): Effect[] {
  const rains = record.map((day) => day.rain_mm ?? 0).sort((a, b) => a - b);
  const heavy = rains[Math.floor(rains.length * world.heavyRainRank)] ?? Number.POSITIVE_INFINITY;
  const soaking = new Map<number, number>();
  const parching = new Map<number, number>();
  const freezing = new Map<number, number>();
  const add = (series: Map<number, number>, day: number, amount: number, most: number): void =>
    void series.set(day, Math.min(most, (series.get(day) ?? 0) + amount));

  let dryDays = 0;
  let stress = 0;
  for (const { date, rain_mm, temp_min_c } of record) {
    const day = dayNumber(date) - firstDay;
    const rain = rain_mm ?? 0;
    if (rain > heavy) {
      // The gauge is not on the farm, so the same reading does more harm at some times than at others.
      const force = Math.min(1.4, rain / heavy) * random.between(0.6, 1.1);
      for (let lag = 1; lag <= 10; lag++) {
        add(soaking, day + lag, force * Math.exp(-0.5 * ((lag - world.rainLagDays) / world.rainLagSpread) ** 2), 1.5);
      }
    }
    dryDays = rain < 1 ? dryDays + 1 : 0;
    const building = Math.min(1.2, Math.max(0, dryDays - world.droughtAfterDays) / 6);
    stress = Math.max(building, stress - 1 / DROUGHT_RECOVERY_DAYS);
    parching.set(day + 1, stress);
    if (temp_min_c !== null && temp_min_c < FROST_BELOW_C) {
      for (let lag = 1; lag <= 8; lag++) add(freezing, day + lag, 1 - lag / 10, 1);
    }
  }

  const effect = (series: Map<number, number>, change: Effect["change"], words: Effect["words"]): Effect => ({
    category: "weather",
    change,
    words,
    strength: (day) => series.get(day) ?? 0,
  });
  const { between } = random;
  return [
    effect(soaking, { coarse: between(4, 9), damaged: between(3, 7), moisture: between(1.5, 4) }, GRADER_WORDS.rain),
    effect(
      parching,
      { banji: between(7, 13), coarse: between(0, 3), moisture: -between(1.2, 3), weight: -between(0.1, 0.35) },
      GRADER_WORDS.drought,
    ),
    effect(freezing, { damaged: between(8, 16), weight: -between(0.1, 0.4) }, GRADER_WORDS.frost),
  ];
}
