import type { WeatherSettings } from "../../config/reasoning-settings.js";
import type { EvidenceValues } from "../../domain/analysis.js";
import { ascending, ramp, rounded } from "./statistics.js";
import type { RecordedDay, WeatherRecord } from "./weather-record.js";

export type WeatherEventKind = "heavy_rain" | "frost" | "drought_spell" | "temperature_extreme" | "high_humidity";

/** The way in which an event strains a bush. */
export type Strain = "wet" | "dry" | "cold" | "heat" | "humid";

export type WeatherEvent = {
  kind: WeatherEventKind;
  strain: Strain;
  day: number;
  /** From 0 to 1. */
  force: number;
  /** False for a day that came near the mark without passing it: it shifts the odds, but is no event. */
  passed: boolean;
  /** How it is said: a message of content/wording/en/evidence.yaml, and its values. */
  code: string;
  values: EvidenceValues;
};

type Reading = "rain_mm" | "temp_min_c" | "temp_max_c";

// Fewer days than this say too little about what is extreme for a place.
const LEAST_RECORD_DAYS = 120;
const RECORD_YEARS = 5;
const UNUSUAL_TIMES_EXTREME = 4;
// Below these no day does harm, however rare it is for the place.
const HARMLESS = { rain_mm: 12, temp_min_c: 10, temp_max_c: 28 };

/** One reading on every day from the record's first to its last. NaN where there is none. */
type Series = { first: number; values: Float64Array };

const knownSeries = new WeakMap<WeatherRecord, Partial<Record<Reading, Series>>>();

function seriesOf(record: WeatherRecord, reading: Reading): Series {
  const known = knownSeries.get(record) ?? {};
  if (known[reading]) return known[reading];
  const days = ascending([...record.keys()]);
  const [first = 0, last = 0] = [days[0], days.at(-1)];
  const values = new Float64Array(last - first + 1).fill(Number.NaN);
  for (const [day, recorded] of record) values[day - first] = recorded[reading] ?? Number.NaN;
  knownSeries.set(record, { ...known, [reading]: { first, values } });
  return { first, values };
}

/** How a reading stands among the place's earlier days. */
function standing(
  record: WeatherRecord,
  day: number,
  reading: Reading,
  value: number,
  { extreme_share }: WeatherSettings,
) {
  const sign = reading === "temp_min_c" ? -1 : 1;
  const { first, values } = seriesOf(record, reading);
  let [known, further, since, oldest] = [0, 0, 0, 0];
  for (let back = 1; back <= Math.min(RECORD_YEARS * 365, day - first); back++) {
    const earlier = values[day - back - first] as number;
    if (Number.isNaN(earlier)) continue;
    known++;
    oldest = back;
    if (sign * earlier < sign * value) continue;
    further++;
    since ||= back;
    // It is commonplace, whatever the rest of the record holds.
    if (further > UNUSUAL_TIMES_EXTREME * extreme_share * RECORD_YEARS * 365) break;
  }
  const months = Math.floor((since || oldest) / 30.4);
  return {
    share: known < LEAST_RECORD_DAYS ? null : further / known,
    months: months >= 2 && known >= months * 20 ? months : null,
  };
}

function degrees(value: number, { corrected_by_c }: RecordedDay): EvidenceValues {
  return { value: rounded(value, 1), corrected: Math.abs(corrected_by_c) >= 0.5 };
}

function rain(record: WeatherRecord, day: number, { rain_mm }: RecordedDay, settings: WeatherSettings) {
  if (rain_mm === null || rain_mm < Math.min(HARMLESS.rain_mm, settings.heavy_rain_mm)) return null;
  const { share, months } = standing(record, day, "rain_mm", rain_mm, settings);
  const rarity =
    share === null ? 0 : ramp(share, settings.extreme_share * UNUSUAL_TIMES_EXTREME, settings.extreme_share / 2);
  const force = Math.max(rarity, ramp(rain_mm, settings.heavy_rain_mm * 0.3, settings.heavy_rain_mm));
  const passed = rain_mm > settings.heavy_rain_mm || (share ?? 1) <= settings.extreme_share;
  const values = { value: Math.round(rain_mm), months };
  return { kind: "heavy_rain", strain: "wet", day, force, passed, code: "heavy_rain", values } as const;
}

function cold(record: WeatherRecord, day: number, recorded: RecordedDay, settings: WeatherSettings) {
  const lowest = recorded.temp_min_c;
  if (lowest === null || lowest > Math.max(HARMLESS.temp_min_c, settings.cold_below_c)) return null;
  const { share, months } = standing(record, day, "temp_min_c", lowest, settings);
  const rare = (share ?? 1) <= settings.extreme_share / 2;
  const force = Math.max(rare ? 0.15 : 0, ramp(lowest, settings.cold_below_c + 2, settings.frost_below_c) ** 2);
  const kind = lowest < settings.frost_below_c ? "frost" : "temperature_extreme";
  const values = { ...degrees(lowest, recorded), months };
  return {
    kind,
    strain: "cold",
    day,
    force,
    passed: rare || lowest < settings.cold_below_c,
    code: "cold_night",
    values,
  } as const;
}

function heat(record: WeatherRecord, day: number, recorded: RecordedDay, settings: WeatherSettings) {
  const highest = recorded.temp_max_c;
  if (highest === null || highest < Math.min(HARMLESS.temp_max_c, settings.heat_above_c)) return null;
  const { share, months } = standing(record, day, "temp_max_c", highest, settings);
  const rare = (share ?? 1) <= settings.extreme_share / 2;
  const force = Math.max(rare ? 0.15 : 0, ramp(highest, settings.heat_above_c - 2, settings.heat_above_c + 1));
  const passed = rare || highest > settings.heat_above_c;
  const values = { ...degrees(highest, recorded), months };
  return { kind: "temperature_extreme", strain: "heat", day, force, passed, code: "hot_day", values } as const;
}

function humidity(_record: WeatherRecord, day: number, recorded: RecordedDay, settings: WeatherSettings) {
  const { humid_hours: hours, humidity_percentage: mean } = recorded;
  const event = { kind: "high_humidity", strain: "humid", day, passed: true } as const;
  if (hours !== null) {
    const values = { value: hours, mark: settings.humid_above_percentage };
    return hours > settings.humid_over_hours ? { ...event, force: 1, code: "humid_hours", values } : null;
  }
  if (mean === null || mean <= settings.humid_above_percentage) return null;
  return { ...event, force: 0.7, code: "humid_day", values: { value: Math.round(mean) } };
}

/** A day with no reading ends a spell: unknown is not dry. */
function drySpell(record: WeatherRecord, day: number, _recorded: RecordedDay, settings: WeatherSettings) {
  let days = 0;
  while ((record.get(day - days)?.rain_mm ?? settings.dry_below_mm) < settings.dry_below_mm) days++;
  if (days <= settings.drought_after_days) return null;
  const force = ramp(days, settings.drought_after_days - 1, settings.drought_after_days + 9);
  const values = { value: days };
  return { kind: "drought_spell", strain: "dry", day, force, passed: true, code: "dry_spell", values } as const;
}

/** What a day's weather could do to tea, judged by fixed marks and by the place's own earlier days. */
export function weatherEventsOn(record: WeatherRecord, day: number, settings: WeatherSettings): WeatherEvent[] {
  const recorded = record.get(day);
  if (!recorded) return [];
  return [rain, cold, heat, humidity, drySpell]
    .map((find): WeatherEvent | null => find(record, day, recorded, settings))
    .filter((event): event is WeatherEvent => event !== null && event.force > 0);
}
