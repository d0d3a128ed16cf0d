import { type Delivery, type LeafCount, newDelivery, noFigures } from "../../domain/delivery.js";
import type { Farmer } from "../../domain/farmer.js";
import type { WeatherDay } from "../../domain/weather-day.js";

/** An invented poor delivery. `time` is such as "03-04T08:00", in Nairobi in 2024. */
export function sampleDelivery(delivery_id: string, time: string, fields: Partial<Delivery> = {}): Delivery {
  return newDelivery({
    delivery_id,
    farmer_id: "F1",
    delivered_at: `2024-${time}:00+03:00`,
    region_id: "Kericho",
    collection_point_id: "P1",
    weight_kg: 10,
    primary_percentage: 55,
    ...fields,
  });
}

export function sampleCount(fields: Partial<LeafCount>): LeafCount {
  const nobody = { date: null, delivery_id: null, farmer_id: null, collection_point_id: null };
  return { factory_id: "default", ...nobody, ...noFigures(), ...fields };
}

export function sampleFarmer(farmer_id: string, fields: Partial<Farmer> = {}): Farmer {
  return {
    factory_id: "default",
    farmer_id,
    name: null,
    phone: null,
    national_id: null,
    region_id: null,
    collection_point_id: null,
    latitude: null,
    longitude: null,
    altitude_m: null,
    farm_size_hectares: null,
    ...fields,
  };
}

export function sampleWeather(date: string, fields: Partial<WeatherDay> = {}): WeatherDay {
  const unknown = { temp_min_c: null, temp_max_c: null, humidity_percentage: null, humid_hours: null };
  return { place: "Kericho", date, rain_mm: 4, ...unknown, source: "grid", elevation_m: null, ...fields };
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
