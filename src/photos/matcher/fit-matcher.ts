import { LAYERS } from "../backbone/embedding.js";
import { quantile } from "../picture/pixels.js";
import { fitLabelHead, gramsByLayer, type LabelHead, meanGram } from "./label-head.js";
import { groupNearDuplicates } from "./near-duplicates.js";
import { fitNovelty, type NoveltyModel } from "./novelty.js";
import { fitScaling, lookOf, type Scaling, scaled } from "./scaling.js";

export type Example = {
  photo_id: string;
  label: string;
  embedding: Float32Array;
  sharpness: number;
  corners: number[];
};

/** A reference, and what a matcher that never saw its leaf makes of it. */
export type Trial = {
  photo_id: string;
  label: string;
  leaf: number;
  probabilities: number[];
  by_corners: string | null;
};

export type Matcher = {
  labels: string[];
  scaling: Scaling;
  head: LabelHead;
  novelty: NoveltyModel;
  /** The sharpness of the references' softest fiftieth. */
  softest: number;
  trials: Trial[];
};

/** The label of the photo of another leaf whose corners are most alike. Null when labels tie, as on a scanner. */
function labelByCorners(examples: Example[], leaves: number[], index: number): string | null {
  const own = examples[index]?.corners ?? [];
  let best: { distance: number; labels: string[] } = { distance: Number.POSITIVE_INFINITY, labels: [] };
  for (const [other, { corners, label }] of examples.entries()) {
    if (leaves[other] === leaves[index]) continue;
    const distance = corners.reduce((sum, level, at) => sum + (level - (own[at] ?? 0)) ** 2, 0);
    if (distance < best.distance) best = { distance, labels: [] };
    if (distance === best.distance) best.labels.push(label);
  }
  return new Set(best.labels).size === 1 ? (best.labels[0] ?? null) : null;
}

/** Everything the matcher knows, its limits included, comes from these examples. They need two labels or more. */
export function fitMatcher(examples: Example[]): Matcher {
  const names = [...new Set(examples.map(({ label }) => label))].sort();
  const labels = examples.map(({ label }) => names.indexOf(label));
  const scaling = fitScaling(examples.map(({ embedding }) => embedding));
  const embeddings = examples.map(({ embedding }) => scaled(embedding, scaling));
  const grams = gramsByLayer(embeddings);
  const groups = groupNearDuplicates(meanGram(grams, LAYERS), labels);
  const leaves: number[] = [];
  for (const [leaf, group] of groups.entries()) for (const member of group) leaves[member] = leaf;
  const { head, heldOut } = fitLabelHead({ embeddings, grams, labels, labelCount: names.length, groups });
  return {
    labels: names,
    scaling,
    head,
    novelty: fitNovelty(embeddings.map(lookOf), groups),
    softest: quantile(
      examples.map(({ sharpness }) => sharpness),
      0.02,
    ),
    trials: examples.map(({ photo_id, label }, index) => ({
      photo_id,
      label,
      leaf: leaves[index] ?? 0,
      probabilities: heldOut[index] ?? [],
      by_corners: labelByCorners(examples, leaves, index),
    })),
  };
}
