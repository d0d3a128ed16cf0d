import { crc32 } from "node:zlib";
import type { Checksums } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { deductedPercentage } from "../../domain/grading.js";

/** With `textsOf`, all that the layered model reads of a delivery, but for its weight and price. */
const FIGURES: ((delivery: Delivery) => number | null | undefined)[] = [
  (delivery) => Math.round(deductedPercentage(delivery) ?? 0),
  (delivery) => delivery.primary_percentage,
  (delivery) => delivery.quality_score,
  (delivery) => delivery.coarse_percentage,
  (delivery) => delivery.banji_percentage,
  (delivery) => delivery.damaged_percentage,
  (delivery) => delivery.moisture_percentage,
  (delivery) => delivery.sample_size,
  (delivery) => delivery.round_days,
];

const WEIGHTS: typeof FIGURES = [
  (delivery) => delivery.weight_kg,
  (delivery) => delivery.brought_kg,
  (delivery) => delivery.price_per_kg,
];

function textsOf(delivery: Delivery): unknown[] {
  return [
    delivery.farmer_id,
    delivery.delivered_at,
    delivery.collection_point_id,
    delivery.route_id,
    delivery.grader_id,
    delivery.deductions_kg,
    delivery.standard_deductions_kg,
    delivery.rejected,
    delivery.reported_poor,
    delivery.grade,
    delivery.counted_at,
    delivery.quality_issues,
    delivery.notes,
  ];
}

/** Figures are summed as they are held, since writing them out takes longer than all the rest. */
function ofFigures(deliveries: Delivery[], figures: typeof FIGURES, start: number): number {
  const values = new Float64Array(deliveries.length * figures.length);
  let next = 0;
  for (const figure of figures)
    for (const each of deliveries) values[next++] = figure(each) ?? Number.NEGATIVE_INFINITY;
  return crc32(new Uint8Array(values.buffer), start);
}

/** Of deliveries in the order in which they are weighed. */
export function checksumOf(deliveries: Delivery[]): Checksums {
  const leaf = ofFigures(deliveries, FIGURES, crc32(JSON.stringify(deliveries.map(textsOf))));
  return [leaf, ofFigures(deliveries, WEIGHTS, leaf)];
}
