import type { Evidence } from "../../domain/analysis.js";
import { addDays } from "../../domain/day.js";
import { regionFigure, weatherEvent, weatherOtherwise } from "../evidence/describe.js";
import type { SharedFigure } from "../evidence/figure.js";
import type { Strain } from "../evidence/weather-events.js";
import type { Exposure } from "../evidence/weather-exposure.js";
import { type Draft, eventEvidence, figureEvidence, noteEvidence, type Subject } from "./draft.js";

type Impact = { condition: string; figures: SharedFigure[]; cause: string };

export const IMPACTS: Record<Strain, Impact> = {
  wet: { condition: "moisture_excess", figures: ["moisture", "coarse", "damaged"], cause: "heavy rain" },
  dry: { condition: "moisture_deficit", figures: ["banji", "moisture"], cause: "a dry spell" },
  cold: { condition: "leaf_damage", figures: ["damaged"], cause: "frost or a cold night" },
  heat: { condition: "heat_stress", figures: ["damaged", "moisture"], cause: "heat" },
  humid: { condition: "fungal_risk", figures: ["damaged"], cause: "long hours of high humidity" },
};

export function flushEvidence({ flush, sensitivity }: Exposure): Evidence[] {
  if (flush === null || sensitivity === 1) return [];
  const text = `It is the ${flush.replaceAll("_", " ")}${flush === "dormant" ? " season" : ""}, when leaf is ${sensitivity > 1 ? "more" : "less"} easily spoilt`;
  return [{ kind: "flush", text }];
}

function localDraft(subject: Subject, kind: "hail" | "frost"): Draft {
  const { context, assessment } = subject;
  const began = addDays(context.day, -(assessment.accounts.weather.course?.days ?? 0));
  const event = context.field_events.findLast((each) => each.kind === kind && each.date >= began);
  return {
    condition: kind === "hail" ? "hail_damage" : "leaf_damage",
    sub_type: kind,
    extent: !event || event.farmer_id ? "farm" : event.collection_point_id ? "collection_point" : "region",
    details: `The leaf was damaged by ${event ? `the ${kind} on record` : `${kind}, going by the grader's words`}.`,
    evidence: [
      ...(event ? eventEvidence(subject, kind) : []),
      ...figureEvidence(subject, ["damaged"]),
      ...noteEvidence(subject, "weather"),
    ],
  };
}

/** A promoted triage version can call a case weather that the region's figures do not, and then the record names it. */
function strainOf({ assessment, context }: Subject): Strain | null {
  const { kind } = assessment.accounts.weather;
  const { strain, events } = context.region.exposure;
  const learnt = assessment.probabilities.weather >= 0.5 && (assessment.features.log_odds_weather ?? 0) < 0;
  if (learnt && (assessment.features.cold_night ?? 0) > 0) return "cold";
  // A lower score alone cannot say which weather it was.
  const unmarked = assessment.comparisons.every(({ figure }) => figure === "loss" || figure === "log_weight");
  if (unmarked && Math.max(...Object.values(strain)) === 0) return null;
  if (kind === "wet") return strain.humid > 0.5 && strain.wet < 0.1 ? "humid" : kind;
  if (kind === "dry" || kind === "cold" || kind === "heat") return kind;
  return events.find((event) => event.passed && event.weight >= 0.3)?.strain ?? null;
}

export function weatherDraft(subject: Subject): Draft {
  const { assessment, context } = subject;
  const { kind, shifts, lost } = assessment.accounts.weather;
  if (kind === "hail" || kind === "local_frost") return localDraft(subject, kind === "hail" ? "hail" : "frost");

  const { exposure } = context.region;
  const strain = strainOf(subject);
  const impact = strain && IMPACTS[strain];
  const events = exposure.events.filter((event) => event.strain === strain).slice(0, 2);
  const moved = (figure: SharedFigure): boolean =>
    Math.abs(figure === "loss" ? lost : (shifts[figure] ?? 0)) >= (figure === "moisture" ? 0.8 : 2);
  const shared = assessment.comparisons
    .filter(({ figure }) => (figure === "loss" || impact?.figures.includes(figure)) && moved(figure))
    .sort((a, b) => Number(b.figure === "loss") - Number(a.figure === "loss"))
    .flatMap(regionFigure);
  const stunted = strain === "cold" && (shifts.banji ?? 0) > Math.max(2, shifts.damaged ?? 0);
  const opening = shared.length > 0 ? "Leaf was poorer across the region" : "The leaf was poor";
  const closing =
    events.length > 0
      ? ` after ${strain === "wet" && !events.some((event) => event.passed) ? "rain" : impact?.cause}`
      : `, in the way that follows ${impact?.cause}, though none is on record`;
  return {
    condition: stunted ? "growth_stunting" : (impact?.condition ?? "regional_weather"),
    sub_type: events[0]?.kind ?? null,
    extent: "region",
    details: `${opening}${impact ? closing : ", which points to the weather, though no event is on record"}.`,
    evidence: [
      ...(events.length > 0 ? events.map(weatherEvent) : [weatherOtherwise(exposure)]),
      ...(shared.length > 0 ? shared : figureEvidence(subject, impact?.figures ?? [])),
      ...flushEvidence(exposure),
      ...noteEvidence(subject, "weather"),
    ],
  };
}
