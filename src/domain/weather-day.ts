import type { Day } from "./day.js";

/** Metric units; null is unknown. */
export type WeatherDay = {
  /** A region's id or name. Null covers every region. */
  place: string | null;
  date: Day;
  rain_mm: number | null;
  temp_min_c: number | null;
  temp_max_c: number | null;
  humidity_percentage: number | null;
  /** Hours above the humidity threshold, where the source is hourly. */
  humid_hours: number | null;
  /** A gauge outranks a station, which outranks a grid. */
  source: "gauge" | "station" | "grid";
  /** Height of the station or grid cell, for correcting temperatures to the farm's. */
  elevation_m: number | null;
};

/** The form in which places, region ids and region names are compared. "" covers every region. */
export function placeKey(place: string | null): string {
  return (place ?? "").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
