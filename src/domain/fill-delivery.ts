import type { Delivery } from "./delivery.js";

const union = (first: string[], second: string[]): string[] => [...new Set([...first, ...second])];

/** Two accounts of one bag, as one. Where both know a thing, the first stands. */
export function fillDelivery(first: Delivery, second: Delivery): Delivery {
  const known = Object.fromEntries(Object.entries(first).filter(([, value]) => value !== null));
  return {
    ...second,
    ...known,
    quality_issues: union(first.quality_issues, second.quality_issues),
    photos: union(first.photos, second.photos),
    source_documents: union(first.source_documents, second.source_documents),
    reported_poor: first.reported_poor || second.reported_poor,
  };
}
