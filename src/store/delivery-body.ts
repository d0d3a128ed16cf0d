import type { Day } from "../domain/day.js";
import type { Deductions, Delivery } from "../domain/delivery.js";

type StoredDeductions = [water: number, coarse: number, damaged: number, other: number];

function storedDeductions(kg: Deductions | null | undefined): StoredDeductions | null {
  return kg ? [kg.water, kg.coarse, kg.damaged, kg.other] : null;
}

function deductionsFrom(stored: StoredDeductions | null | undefined): Deductions | null {
  return stored ? { water: stored[0], coarse: stored[1], damaged: stored[2], other: stored[3] } : null;
}

type Values = ReturnType<typeof JSON.parse>[];

/** The order is part of the stored format, so a new field goes at the end. */
function valuesOf(delivery: Delivery): Values {
  const listed = (items: string[]): string[] | null => (items.length > 0 ? items : null);
  const values: Values = [
    delivery.delivered_at,
    delivery.delivery_id,
    delivery.factory_id,
    delivery.farmer_id,
    delivery.region_id,
    delivery.collection_point_id,
    delivery.weight_kg,
    delivery.primary_percentage,
    delivery.coarse_percentage,
    delivery.banji_percentage,
    delivery.damaged_percentage,
    delivery.moisture_percentage,
    listed(delivery.quality_issues),
    delivery.quality_score,
    delivery.grade,
    delivery.sample_size,
    delivery.notes,
    delivery.leaf_type_distribution,
    listed(delivery.photos),
    delivery.priority,
    delivery.severity_indicator,
    delivery.confidence_hint,
    delivery.reported_poor || null,
    delivery.counted_at === "delivery" ? null : delivery.counted_at,
    listed(delivery.source_documents),
    delivery.grader_id ?? null,
    delivery.route_id ?? null,
    delivery.brought_kg ?? null,
    storedDeductions(delivery.deductions_kg),
    delivery.rejected ?? null,
    delivery.round_days ?? null,
    delivery.price_per_kg ?? null,
    delivery.rejection_reason ?? null,
    delivery.grades_kg ?? null,
    storedDeductions(delivery.standard_deductions_kg),
  ];
  while (values.at(-1) === null) values.pop();
  return values;
}

function deliveryOf(values: Values): Delivery {
  return {
    delivery_id: values[1],
    factory_id: values[2],
    farmer_id: values[3],
    delivered_at: values[0],
    region_id: values[4] ?? null,
    collection_point_id: values[5] ?? null,
    weight_kg: values[6] ?? null,
    primary_percentage: values[7] ?? null,
    coarse_percentage: values[8] ?? null,
    banji_percentage: values[9] ?? null,
    damaged_percentage: values[10] ?? null,
    moisture_percentage: values[11] ?? null,
    quality_issues: values[12] ?? [],
    quality_score: values[13] ?? null,
    grade: values[14] ?? null,
    sample_size: values[15] ?? null,
    notes: values[16] ?? null,
    leaf_type_distribution: values[17] ?? null,
    photos: values[18] ?? [],
    priority: values[19] ?? null,
    severity_indicator: values[20] ?? null,
    confidence_hint: values[21] ?? null,
    reported_poor: values[22] ?? false,
    counted_at: values[23] ?? "delivery",
    source_documents: values[24] ?? [],
    grader_id: values[25] ?? null,
    route_id: values[26] ?? null,
    brought_kg: values[27] ?? null,
    deductions_kg: deductionsFrom(values[28]),
    standard_deductions_kg: deductionsFrom(values[34]),
    rejected: values[29] ?? null,
    rejection_reason: values[32] ?? null,
    grades_kg: values[33] ?? null,
    round_days: values[30] ?? null,
    price_per_kg: values[31] ?? null,
  };
}

/** A JSON array, less its trailing nulls: a quarter of the size of an object, and quicker to read. */
export function deliveryBody(delivery: Delivery): string {
  return JSON.stringify(valuesOf(delivery));
}

export function deliveryFrom(body: string): Delivery {
  return deliveryOf(JSON.parse(body));
}

export function deliveriesBody(deliveries: Delivery[]): string {
  return JSON.stringify(deliveries.map(valuesOf));
}

export function deliveriesFrom(body: string): Delivery[] {
  return (JSON.parse(body) as Values[]).map(deliveryOf);
}

/** A parsed `packedBody`, or a `deliveryBody` that the first release wrote. */
export type PackedBody = Values;

/** The time and the three ids come before these. */
const FIRST_MASKED = 4;
const MASKED = 30;
const DAY_LENGTH = 10;

/** For a row that has the ids and the day in columns: the time of day, a bit for each later value that is not null, and those values. */
export function packedBody(delivery: Delivery): string {
  const values = valuesOf(delivery);
  const packed: Values = [delivery.delivered_at.slice(DAY_LENGTH), 0];
  for (let index = FIRST_MASKED; index < values.length; index++) {
    const bit = index - FIRST_MASKED;
    if (bit < MASKED && values[index] === null) continue;
    if (bit < MASKED) packed[1] |= 1 << bit;
    packed.push(values[index]);
  }
  return JSON.stringify(packed);
}

export function unpackedDelivery(
  packed: PackedBody,
  delivery_id: string,
  factory_id: string,
  farmer_id: string,
  day: Day,
): Delivery {
  const mask = packed[1];
  if (typeof mask !== "number") return deliveryOf(packed);
  const values: Values = [day + packed[0], delivery_id, factory_id, farmer_id];
  for (let bit = 0, next = 2; next < packed.length; bit++) {
    const present = bit >= MASKED || (mask & (1 << bit)) !== 0;
    values.push(present ? packed[next++] : null);
  }
  return deliveryOf(values);
}
