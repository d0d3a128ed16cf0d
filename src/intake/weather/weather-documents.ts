import { isObject } from "../../domain/json.js";
import type { Fields } from "../formats/object-rows.js";

function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

function labelled(name: string, unit: unknown): string {
  return typeof unit === "string" && name !== "time" ? `${name} (${unit})` : name;
}

function openMeteoRows(document: Fields, interval: "daily" | "hourly"): Fields[] {
  const { time, ...series } = fieldsOf(document[interval]);
  const units = fieldsOf(document[`${interval}_units`]);
  const { latitude, longitude, elevation, utc_offset_seconds } = document;
  return (Array.isArray(time) ? time : []).map((written: unknown, index) => {
    const wallClock =
      typeof written === "number" ? new Date((written + Number(utc_offset_seconds ?? 0)) * 1000).toJSON() : null;
    const date = wallClock?.slice(0, interval === "daily" ? 10 : 16) ?? written;
    const values = Object.entries(series).map(([name, list]) => [
      labelled(name, units[name]),
      Array.isArray(list) ? list[index] : null,
    ]);
    return { date, latitude, longitude, elevation, source: "grid", ...Object.fromEntries(values) };
  });
}

function nasaPowerRows(document: Fields, parameter: Fields): Fields[] {
  const { coordinates } = fieldsOf(document.geometry);
  const [longitude, latitude, elevation] = Array.isArray(coordinates) ? coordinates : [];
  const stamps = new Set(Object.values(parameter).flatMap((series) => Object.keys(fieldsOf(series))));
  return [...stamps].map((stamp) => {
    const values = Object.entries(parameter).map(([name, series]) => [
      labelled(name, fieldsOf(fieldsOf(document.parameters)[name]).units),
      fieldsOf(series)[stamp] ?? null,
    ]);
    const date = stamp.replace(/^(\d{8})(\d\d)$/, "$1 $2:00");
    return { date, latitude, longitude, elevation, source: "grid", ...Object.fromEntries(values) };
  });
}

function visualCrossingRows(document: Fields, days: unknown[]): Fields[] {
  const name = document.address ?? document.resolvedAddress;
  return days.map(fieldsOf).flatMap(({ hours, datetime, tempmin, tempmax, precip, humidity }) => [
    { name, datetime, tempmin, tempmax, precip, humidity },
    ...(Array.isArray(hours) ? hours : []).map(fieldsOf).map((hour) => ({
      name,
      datetime: `${datetime}T${hour.datetime}`,
      temp: hour.temp,
      precip: hour.precip,
      humidity: hour.humidity,
    })),
  ]);
}

/** The rows of the JSON that Open-Meteo, NASA POWER and Visual Crossing serve. */
export function expandWeather(document: Fields): unknown[] | null {
  if (isObject(document.daily) || isObject(document.hourly)) {
    return [...openMeteoRows(document, "daily"), ...openMeteoRows(document, "hourly")];
  }
  const { parameter } = fieldsOf(document.properties);
  if (isObject(parameter)) return nasaPowerRows(document, parameter);
  if (Array.isArray(document.features))
    return document.features.map((feature) => ({ ...fieldsOf(feature), parameters: document.parameters }));
  if (Array.isArray(document.days) && "datetime" in fieldsOf(document.days[0]))
    return visualCrossingRows(document, document.days);
  return null;
}
