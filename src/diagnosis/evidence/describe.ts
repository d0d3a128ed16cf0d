import type { Catalogue } from "../../catalogue/condition.js";
import type { Evidence } from "../../domain/analysis.js";
import { dayNumber } from "../../domain/day.js";
import type { FieldEvent } from "../../domain/field-event.js";
import type { PhotoFinding } from "../../ports/photo-reader.js";
import type { Comparison } from "./compare.js";
import type { SharedFigure } from "./figure.js";
import { rounded } from "./statistics.js";
import type { Exposure, LaggedEvent } from "./weather-exposure.js";

const FIGURE_NAMES: Record<SharedFigure, string> = {
  coarse: "Coarse leaf",
  banji: "Banji",
  damaged: "Damaged leaf",
  loss: "Primary leaf",
  moisture: "Moisture",
  log_weight: "Weight",
};

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function listed(items: string[]): string {
  return items.length < 2 ? (items[0] ?? "") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export const earlier = (days: number): string => (days === 0 ? "that day" : `${counted(days, "day")} earlier`);

export function lengthOfTime(days: number): string {
  if (days < 14) return counted(days, "day");
  return days < 60 ? counted(Math.round(days / 7), "week") : counted(Math.round(days / 30), "month");
}

export function shown(figure: SharedFigure, value: number): string {
  if (figure === "log_weight") return `${rounded(Math.exp(value), 1)} kg`;
  return `${rounded(figure === "loss" ? 100 - value : value, figure === "moisture" ? 1 : 0)}%`;
}

export function ownFigure(
  { figure, today, own_normal, neighbours }: Comparison,
  name = FIGURE_NAMES[figure],
): Evidence {
  const beside = [];
  if (own_normal !== null) beside.push(`this farm's usual ${shown(figure, own_normal)}`);
  if (neighbours !== null && figure !== "log_weight") beside.push(`the region's ${shown(figure, neighbours)} that day`);
  const against = beside.length > 0 ? `, against ${listed(beside)}` : "";
  return { kind: "own_normal", text: `${name} was ${shown(figure, today)}${against}` };
}

export function regionFigure({ figure, neighbours, region_normal }: Comparison): Evidence[] {
  if (neighbours === null) return [];
  const [now, usual] = [shown(figure, neighbours), shown(figure, region_normal)];
  return [
    {
      kind: "region",
      text: `${FIGURE_NAMES[figure]} across the region was ${now} that day, against its usual ${usual}`,
    },
  ];
}

export function weatherEvent({ what, days_before, remark, strain }: LaggedEvent): Evidence {
  const when =
    strain === "dry"
      ? days_before <= 1
        ? ""
        : ` when it broke, ${earlier(days_before - 1)}`
      : ` ${earlier(days_before)}`;
  return { kind: "weather_event", text: `${what}${when}${remark ? `, ${remark}` : ""}` };
}

export function weatherOtherwise({ rain_known, rain_mm, days }: Exposure): Evidence {
  const known = Math.round(rain_known * days);
  if (known === 0) return { kind: "missing_data", text: `There is no rain record for the ${days} days before` };
  const span = known < days ? `the ${known} of the ${days} days before that are on record` : `the ${days} days before`;
  return { kind: "weather", text: `${Math.round(rain_mm)} mm of rain fell in ${span}` };
}

export function graderNoted(symptoms: string[], catalogue: Catalogue): Evidence[] {
  const names = symptoms.map((id) => catalogue.symptoms.get(id)?.name ?? id);
  return names.length === 0 ? [] : [{ kind: "grader_note", text: `The grader noted ${listed(names)}` }];
}

export function fieldEvent(event: FieldEvent, today: number): Evidence {
  const where = event.farmer_id ? "this farm" : event.collection_point_id ? "the collection point" : "the region";
  const when = earlier(today - dayNumber(event.date));
  return {
    kind: "field_event",
    text: `${capitalised(event.kind.replaceAll("_", " "))} was recorded for ${where} ${when}`,
  };
}

export function photosShow(photos: PhotoFinding[]): Evidence[] {
  const labels = [...new Set(photos.map((photo) => photo.label))];
  return labels.map((label) => {
    const alike = photos.filter((photo) => photo.label === label);
    const share = photos.length === 1 ? "The photo" : `${alike.length} of ${photos.length} photos`;
    const sureness = Math.round(100 * Math.max(...alike.map((photo) => photo.confidence)));
    const text =
      label === null
        ? `${share} could not be matched: ${alike[0]?.reason ?? "no reason given"}`
        : `${share} matched the references for ${label.replaceAll("_", " ")} (${sureness}% sure)`;
    return { kind: "photo", text };
  });
}
