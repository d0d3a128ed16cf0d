import type { Day, DayRange } from "../domain/day.js";
import type { DaySummary, Place } from "../domain/day-summary.js";
import type { Delivery } from "../domain/delivery.js";
import type { Farmer, FarmerKey } from "../domain/farmer.js";
import type { FieldEvent } from "../domain/field-event.js";
import type { Region } from "../domain/region.js";
import type { WeatherDay } from "../domain/weather-day.js";

/** Where a farmer last delivered. */
export type ActiveFarmer = FarmerKey & { region_id: string | null; collection_point_id: string | null };

/** What a factory has recorded, as diagnosis reads it. Lists are in time order; no range means all dates. */
export type SeasonReader = {
  delivery(factory_id: string, delivery_id: string): Promise<Delivery | null>;
  /** With leaf counts joined, and the region and collection point filled in from the register. */
  deliveriesOf(farmer: FarmerKey, range?: DayRange): Promise<Delivery[]>;
  summaries(place: Place, range?: DayRange): Promise<DaySummary[]>;
  /** Every place that has a summary, with its first and last day. */
  places(factory_id?: string): Promise<(Place & DayRange)[]>;
  /** Farmers who delivered in the range, registered or not, ordered by factory, region and collection point. */
  activeFarmers(range: DayRange, factory_id?: string): AsyncIterable<ActiveFarmer>;
  /** Rows of every source for these `placeKey`s. */
  weather(placeKeys: string[], range?: DayRange): Promise<WeatherDay[]>;
  fieldEvents(factory_id: string, range?: DayRange): Promise<FieldEvent[]>;
  farmer(farmer: FarmerKey): Promise<Farmer | null>;
  /** The register. */
  farmers(factory_id?: string): AsyncIterable<Farmer>;
  regions(): Promise<Region[]>;
};

export type Season = SeasonReader & {
  /** All of a factory's deliveries on one day, joined like a farmer's. */
  deliveriesOn(factory_id: string, day: Day): Promise<Delivery[]>;
  /** Changes whenever any process writes a farmer or a region. */
  registerVersion(): Promise<string>;
};
