import type { Category } from "../domain/category.js";
import { compareText } from "../domain/compare-text.js";
import { addDays, type Day, dayFromNumber, dayNumber } from "../domain/day.js";
import { DEFAULT_FACTORY, type Delivery, newDelivery } from "../domain/delivery.js";
import type { Farmer } from "../domain/farmer.js";
import type { FieldEvent } from "../domain/field-event.js";
import { type Random, seededRandom } from "../domain/random.js";
import type { Region } from "../domain/region.js";
import type { WeatherDay } from "../domain/weather-day.js";
import { type Bag, deliver } from "./deliver.js";
import { GRADER_WORDS } from "./grader-words.js";
import { inventWeather } from "./invent-weather.js";
import { keepRecord, type RecordKeeping } from "./keep-records.js";
import { frostHollow, type Planting, type Plot, plantAtPoint, plantOnFarm } from "./plant-causes.js";
import { weatherEffects } from "./weather-effects.js";
import { drawWorld } from "./world.js";

export type SeasonOptions = {
  seed: number;
  farms?: number;
  /** Their names. By default, two invented ones. */
  regions?: string[];
  start?: Day;
  days?: number;
  /** Real weather, by region name. A region with none gets invented weather. */
  weather?: WeatherDay[];
  records?: RecordKeeping;
  notes?: boolean;
  /** Breaks the engine's assumptions: frost hollows that look like blight, and "red leaf" written for mites. */
  quirk?: "local_habits";
  factory_id?: string;
};

export type SimulatedSeason = {
  deliveries: Delivery[];
  /** Delivery id to its planted causes, largest first. Empty when nothing was planted. */
  truth: Map<string, Category[]>;
  farmers: Farmer[];
  regions: Region[];
  weather: WeatherDay[];
  field_events: FieldEvent[];
  outbreaks: { collection_point_id: string; began: Day }[];
  /** The day after heavy rain on which leaf is worst. */
  lag_days: number;
};

const FARMS_AT_A_POINT = 24;
const WEATHER_DAYS_BEFORE = 730;
const COOL_NIGHT_C = 6.5;

const tenths = (value: number): number => Math.round(value * 10) / 10;
const padded = (number: number, digits: number): string => String(Math.floor(number)).padStart(digits, "0");

function inventRegion(random: Random, name: string, highland: boolean): Region {
  const altitude_m = 10 * (highland ? random.whole(200, 220) : random.whole(155, 178));
  const unknown = { flush_calendar: null, latitude: null, longitude: null };
  return { region_id: name, name, country: "Kenya", altitude_m, timezone: "Africa/Nairobi", ...unknown };
}

function inventFarmer(place: Pick<Farmer, "factory_id" | "region_id" | "collection_point_id">, number: number): Farmer {
  const unknown = { name: null, phone: null, national_id: null, latitude: null, longitude: null, altitude_m: null };
  return { ...place, farmer_id: `SIM-${padded(number, 4)}`, ...unknown, farm_size_hectares: null };
}

function writeDown({ random, world }: Planting, farmer: Farmer, bag: Bag, id: string, firstDay: number): Delivery {
  const cell = (value: number): number | null => (random.chance(world.blankCellShare) ? null : tenths(value));
  const time = `${padded(bag.hour, 2)}:${padded((bag.hour % 1) * 60, 2)}:00+03:00`;
  return newDelivery({
    delivery_id: id,
    factory_id: farmer.factory_id,
    farmer_id: farmer.farmer_id,
    region_id: farmer.region_id,
    collection_point_id: farmer.collection_point_id,
    delivered_at: `${dayFromNumber(firstDay + bag.day)}T${time}`,
    weight_kg: cell(bag.weight_kg),
    primary_percentage: tenths(Math.max(0, 100 - bag.coarse - bag.banji - bag.damaged)),
    coarse_percentage: cell(bag.coarse),
    banji_percentage: cell(bag.banji),
    damaged_percentage: cell(bag.damaged),
    moisture_percentage: cell(bag.moisture),
    quality_issues: bag.note === null ? [] : [bag.note],
  });
}

/** An invented factory's season with known causes. The same options give the same season. */
export function simulateSeason(options: SeasonOptions): SimulatedSeason {
  const { farms = 144, start = "2024-01-01", days = 150, factory_id = DEFAULT_FACTORY, quirk } = options;
  const names = options.regions ?? ["Upper Ridge", "River Valley"];
  const random = seededRandom(options.seed);
  // A stream of its own, so that keeping poorer records leaves the season itself the same.
  const clerk = seededRandom(options.seed + 0x5eed);
  const world = drawWorld(random);
  const planting: Planting = { random, world, days, miteWords: quirk ? ["red leaf"] : GRADER_WORDS.mites };
  const firstDay = dayNumber(start);
  const season: SimulatedSeason = {
    deliveries: [],
    truth: new Map(),
    farmers: [],
    regions: [],
    weather: [],
    field_events: [],
    outbreaks: [],
    lag_days: world.rainLagDays,
  };

  const harvest = (farmer: Farmer, bags: Bag[]): void => {
    for (const [index, bag] of bags.entries()) {
      const id = `${farmer.farmer_id}-${padded(index + 1, 3)}`;
      const noted = options.notes === false ? { ...bag, note: null } : bag;
      const kept = keepRecord(clerk, options.records ?? "full", writeDown(planting, farmer, noted, id, firstDay));
      if (!kept) continue;
      season.deliveries.push(kept);
      season.truth.set(id, bag.causes);
    }
  };

  for (const [regionIndex, name] of names.entries()) {
    const highland = regionIndex % 2 === 0;
    const region = inventRegion(random, name, highland);
    const real = options.weather?.filter((day) => day.place === name) ?? [];
    const from = addDays(start, -WEATHER_DAYS_BEFORE);
    const record =
      real.length > 0 ? real : inventWeather(random, name, region.altitude_m ?? 0, from, WEATHER_DAYS_BEFORE + days);
    season.regions.push(region);
    season.weather.push(...record);
    const shared = weatherEffects(random, world, record, firstDay);
    const coolNights = record
      .filter((day) => day.date >= start && (day.temp_min_c ?? COOL_NIGHT_C) < COOL_NIGHT_C)
      .map((day) => dayNumber(day.date) - firstDay);
    const [swing, phase] = [random.between(0, 0.2), random.between(0, 2 * Math.PI)];
    const crop = (day: number): number => swing * Math.sin(phase + day / 30);

    const regionFarms = Math.ceil((farms - season.farmers.length) / (names.length - regionIndex));
    for (let placed = 0; placed < regionFarms; placed += FARMS_AT_A_POINT) {
      const collection_point_id = `${name} ${placed / FARMS_AT_A_POINT + 1}`;
      const place = { factory_id, region_id: name, collection_point_id };
      const plots = Array.from({ length: Math.min(FARMS_AT_A_POINT, regionFarms - placed) }, (_, index) => {
        const farmer = inventFarmer(place, season.farmers.length + index + 1);
        return { farmer, farmer_id: farmer.farmer_id, effects: [...shared] } satisfies Plot & { farmer: Farmer };
      });
      const happenings = [...plantAtPoint(planting, plots), ...plots.flatMap((plot) => plantOnFarm(planting, plot))];
      for (const { kind, day, farmer_id } of happenings) {
        const date = dayFromNumber(firstDay + day);
        if (kind === "outbreak") season.outbreaks.push({ collection_point_id, began: date });
        else if (random.chance(world.recordedEventShare)) {
          const where = { farmer_id, collection_point_id: farmer_id ? null : collection_point_id, region_id: null };
          season.field_events.push({ factory_id, date, kind, ...where, notes: null });
        }
      }
      for (const { farmer, effects } of plots) {
        if (quirk && highland && random.chance(0.25)) effects.push(frostHollow(planting, coolNights));
        season.farmers.push(farmer);
        harvest(farmer, deliver(random, world, effects, days, crop));
      }
    }
  }
  season.deliveries.sort((a, b) => compareText(a.delivered_at, b.delivered_at));
  return season;
}
