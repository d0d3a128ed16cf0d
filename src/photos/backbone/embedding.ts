import { PATCH } from "./dinov2-graph.js";

/** The frame that a leaf is stood upright in: 240 patches, shaped so that few of them are background. */
export const FRAME = { rows: 20, columns: 12, width: 12 * PATCH, height: 20 * PATCH } as const;

/** The middle layers hold texture and lesions; the last ones know mostly that this is a leaf. */
export const LAYERS = [4, 6, 8, 10, 12] as const;
export type Layer = (typeof LAYERS)[number];

/** For each layer, an embedding holds the class token, and the mean and the spread of the patches on the leaf. */
export const SUMMARIES = ["whole", "mean", "spread"] as const;
export type Summary = (typeof SUMMARIES)[number];

export function partOf(embedding: Float32Array, layer: Layer, summary: Summary): Float32Array {
  const width = embedding.length / (LAYERS.length * SUMMARIES.length);
  const start = (LAYERS.indexOf(layer) * SUMMARIES.length + SUMMARIES.indexOf(summary)) * width;
  return embedding.subarray(start, start + width);
}

/** `cover` is how much of each patch is leaf. */
export function embeddingOf(tokens: Float32Array, cover: Float32Array): Float32Array {
  const width = tokens.length / (LAYERS.length * (cover.length + 1));
  const embedding = new Float32Array(LAYERS.length * SUMMARIES.length * width);
  const total = cover.reduce((sum, share) => sum + share, 1e-9);
  for (const [position, layer] of LAYERS.entries()) {
    const start = position * (cover.length + 1) * width;
    const means = partOf(embedding, layer, "mean");
    const spreads = partOf(embedding, layer, "spread");
    partOf(embedding, layer, "whole").set(tokens.subarray(start, start + width));
    for (let feature = 0; feature < width; feature++) {
      let sum = 0;
      let squares = 0;
      for (let patch = 0; patch < cover.length; patch++) {
        const value = tokens[start + (patch + 1) * width + feature] ?? 0;
        sum += value * (cover[patch] ?? 0);
        squares += value * value * (cover[patch] ?? 0);
      }
      means[feature] = sum / total;
      spreads[feature] = Math.sqrt(Math.max(0, squares / total - (sum / total) ** 2));
    }
  }
  return embedding;
}
