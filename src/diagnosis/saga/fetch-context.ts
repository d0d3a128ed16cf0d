import type { Delivery } from "../../domain/delivery.js";
import { messageOf } from "../../domain/sababu-error.js";
import type { Gathered, OutsideSources } from "../../ports/outside-sources.js";
import type { PhotoReader } from "../../ports/photo-reader.js";
import type { DiagnosisContext } from "../context.js";
import type { ContextReader } from "../reasoning.js";
import type { Degraded } from "./branch.js";
import { withTimeLimit } from "./time-limit.js";

export type ContextParts = { sources: OutsideSources; photos: Pick<PhotoReader, "examine"> };

/** The saga's first step, and the only one that reads the store. A source or a matcher that fails is noted. */
export async function fetchContext(
  { sources, photos }: ContextParts,
  reader: ContextReader,
  deliveries: Delivery[],
  { limitMs, signal }: { limitMs: number; signal?: AbortSignal },
): Promise<DiagnosisContext> {
  const degraded: Degraded = [];
  const attempt = <T>(part: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> =>
    withTimeLimit(limitMs, signal, work).catch((error: unknown) => {
      signal?.throwIfAborted();
      degraded.push({ part, reason: messageOf(error) });
      return undefined;
    });

  let gathered: Gathered | undefined;
  if (sources.configured()) gathered = await attempt("sources", (limited) => sources.gather(deliveries, limited));
  const context = await reader.read(gathered?.deliveries.length ? gathered.deliveries : deliveries, gathered);
  const references = context.deliveries.flatMap((delivery) => delivery.photos);
  if (references.length > 0) {
    context.photos = (await attempt("photos", (limited) => photos.examine([...new Set(references)], limited))) ?? [];
  }
  if (degraded.length > 0) context.degraded = [...context.degraded, ...degraded];
  return context;
}
