import { at, request, withQuery } from "./request.js";
import { shrinkPhoto } from "./shrink-photo.js";

/** Gives a few words on what happens next. */
export async function attachPhoto(delivery: { factory_id?: string; delivery_id: string }, file: File): Promise<string> {
  const { factory_id, delivery_id } = delivery;
  await request("POST", withQuery(at`/v1/deliveries/${delivery_id}/photos`, { factory_id }), await shrinkPhoto(file));
  return `Added to ticket ${delivery_id}. Its diagnosis is looked at again overnight.`;
}
