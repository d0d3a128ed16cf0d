import { addDays, dayNumber } from "../../domain/day.js";
import { type Delivery, newDelivery } from "../../domain/delivery.js";
import { seededRandom } from "../../domain/random.js";
import type { WeatherDay } from "../../domain/weather-day.js";

export const START = "2024-01-01";
export const date = (day: number) => addDays(START, day);

export type Change = {
  coarse?: number;
  banji?: number;
  damaged?: number;
  moisture?: number;
  weight?: number;
  note?: string;
};

/** Thirty invented farms at three collection points, each delivering every other day. `change` plants the causes. */
export function inventDeliveries(
  days: number,
  change: (farm: number, day: number) => Change | false = () => false,
): Delivery[] {
  const random = seededRandom(7);
  const deliveries: Delivery[] = [];
  for (let day = 0; day < days; day++) {
    for (let farm = day % 2; farm < 30; farm += 2) {
      const planted = change(farm, day) || {};
      const share = (usual: number, noise: number, added = 0) => Math.max(0, random.normal(usual, noise) + added);
      const [coarse, banji, damaged] = [
        share(11, 2.5, planted.coarse),
        share(6, 1.8, planted.banji),
        share(3, 1.2, planted.damaged),
      ];
      deliveries.push(
        newDelivery({
          delivery_id: `${farm}/${day}`,
          farmer_id: `F${farm}`,
          delivered_at: `${date(day)}T${10 + random.whole(0, 4)}:00:00+03:00`,
          region_id: "Ridge",
          collection_point_id: `P${Math.floor(farm / 10)}`,
          weight_kg: 20 * Math.exp(random.normal(planted.weight ?? 0, 0.1)),
          primary_percentage: 100 - coarse - banji - damaged,
          coarse_percentage: coarse,
          banji_percentage: banji,
          damaged_percentage: damaged,
          moisture_percentage: random.normal(78 + (planted.moisture ?? 0), 0.8),
          quality_issues: planted.note ? [planted.note] : [],
        }),
      );
    }
  }
  return deliveries;
}

export function bag(deliveries: Delivery[], farm: number, day: number): Delivery[] {
  return deliveries.filter((each) => each.delivery_id === `${farm}/${day}`);
}

/** Mild, showery weather from `from` to `to`, but for the days that `change` names. */
export function inventWeather(
  from: number,
  to: number,
  change: (day: number) => Partial<WeatherDay> | false = () => false,
): WeatherDay[] {
  return Array.from({ length: to - from + 1 }, (_, index) => ({
    place: "Ridge",
    date: date(from + index),
    rain_mm: 2 + (index % 5),
    temp_min_c: 12,
    temp_max_c: 24,
    humidity_percentage: null,
    humid_hours: null,
    source: "station",
    elevation_m: null,
    ...change(from + index),
  }));
}

export const dayNumberOf = (day: number) => dayNumber(START) + day;
