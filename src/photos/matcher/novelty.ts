import { quantile } from "../picture/pixels.js";
import { dot, entryOf, gramOf, heldOutCovariance, invert, symmetric } from "./kernel.js";

/** `heldOut` is each reference's own novelty, with its group left out. */
export type NoveltyModel = { looks: Float32Array[]; inverse: Float32Array; heldOut: number[] };

const RIDGE = 0.3;
// Stray photos among the references must not open the door to every stranger.
const MOST_DEVIATIONS = 4;

export function fitNovelty(looks: Float32Array[], groups: number[][]): NoveltyModel {
  const gram = gramOf(looks);
  const inverse = invert(
    symmetric(gram.size, (row, column) => entryOf(gram, row, column) + 1 + (row === column ? RIDGE : 0)),
  );
  const heldOut: number[] = [];
  for (const group of groups) {
    const covariance = heldOutCovariance(inverse, group);
    for (const [at, member] of group.entries()) heldOut[member] = Math.max(entryOf(covariance, at, at) - RIDGE, 1e-6);
  }
  return { looks, inverse: Float32Array.from(inverse.values), heldOut };
}

/** How much of a look no blend of the references explains: a Mahalanobis distance, in its dual form. */
export function noveltyOf({ looks, inverse }: NoveltyModel, look: Float32Array): number {
  const products = Float32Array.from(looks, (reference) => dot(reference, look) + 1);
  const weights = products.map((_, row) => dot(products, inverse.subarray(row * looks.length)));
  return dot(look, look) + 1 - dot(products, weights);
}

/** The novelty that all but `share` of leaves like the references stay under. */
export function noveltyLimit({ heldOut }: NoveltyModel, share: number): number {
  const logs = heldOut.map(Math.log);
  const median = quantile(logs, 0.5);
  const deviation = (quantile(logs, 0.75) - quantile(logs, 0.25)) / 1.35;
  const rank = (1 - share) * (1 + 1 / logs.length);
  // Too few references to show so rare a case: go a little beyond the strangest of them.
  if (rank > 1) return Math.exp(quantile(logs, 1) + deviation * 0.5);
  return Math.exp(Math.min(quantile(logs, rank), median + MOST_DEVIATIONS * deviation));
}
