import type { ReactElement } from "react";
import { DEDUCTION_KINDS } from "../../../src/domain/delivery.js";
import type { FarmerTimeline, TimelineDelivery } from "../../../src/server/replies.js";
import { weightsByName } from "../../data/weighing.js";
import { ExportButton } from "../../parts/export-button.js";

type Cells = Record<string, string | number | null>;

function weighingCells(delivery: TimelineDelivery): Cells {
  const deductions = DEDUCTION_KINDS.map((kind) => [`Kg off, ${kind}`, delivery.deductions_kg?.[kind] ?? null]);
  return {
    ...Object.fromEntries(deductions),
    "Net kg": delivery.net_kg === delivery.weight_kg && !delivery.deductions_kg ? null : delivery.net_kg,
    Rejected: delivery.rejected ? "Yes" : null,
    Reason: delivery.rejection_reason,
    "By grade": weightsByName(delivery.grades_kg) || null,
    "Round, days": delivery.round_days,
    "Price a kg": delivery.price_per_kg,
    Route: delivery.route_id,
    Grader: delivery.grader_id,
  };
}

export function qualityName({ counted }: FarmerTimeline): string {
  return counted ? "Primary leaf" : "Quality, out of 100";
}

/** What the factory never records gets no column. */
function exportedRows(timeline: FarmerTimeline): Cells[] {
  const weighings = timeline.deliveries.map(weighingCells);
  const recorded = Object.keys(weighings[0] ?? {}).filter((name) => weighings.some((cells) => cells[name] !== null));
  return timeline.deliveries.map(({ date, quality, poor, weight_kg }, index) => ({
    Date: date,
    [qualityName(timeline)]: quality,
    "Fell short": poor ? "Yes" : "",
    Kg: weight_kg,
    ...Object.fromEntries(recorded.map((name) => [name, weighings[index]?.[name] ?? null])),
  }));
}

export function ExportDeliveries({ timeline }: { timeline: FarmerTimeline }): ReactElement {
  return <ExportButton name="deliveries" rows={() => exportedRows(timeline)} />;
}
