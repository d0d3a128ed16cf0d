import { compareText } from "./compare-text.js";
import type { Delivery } from "./delivery.js";

/** The order in which deliveries are read, checksummed and weighed. */
export function inOrder(first: Delivery, second: Delivery): number {
  return compareText(first.delivered_at, second.delivered_at) || compareText(first.delivery_id, second.delivery_id);
}
