import type { Delivery } from "../domain/delivery.js";
import type { Farmer } from "../domain/farmer.js";
import type { Region } from "../domain/region.js";
import type { WeatherDay } from "../domain/weather-day.js";

/** What other systems know about a window. Where something is null or empty, the store's own record stands. */
export type Gathered = {
  /** The same deliveries, filled in from their documents and images. */
  deliveries: Delivery[];
  farmer: Farmer | null;
  region: Region | null;
  weather: WeatherDay[];
  degraded: { part: string; reason: string }[];
};

export type OutsideSources = {
  configured(): boolean;
  /** A source that is down is listed in `degraded`, never thrown. */
  gather(deliveries: Delivery[], signal?: AbortSignal): Promise<Gathered>;
};
