import { LAYERS, type Layer, partOf, SUMMARIES } from "../backbone/embedding.js";

/** Centres embeddings on the references, and gives every feature the same spread and every part a length near 1. */
export type Scaling = { centre: Float32Array; scale: Float32Array };

export function fitScaling(embeddings: Float32Array[]): Scaling {
  const length = embeddings[0]?.length ?? 0;
  const meanOf = (value: (embedding: Float32Array) => number): number =>
    embeddings.reduce((sum, embedding) => sum + value(embedding), 0) / embeddings.length;
  const centre = Float32Array.from({ length }, (_, at) => meanOf((embedding) => embedding[at] ?? 0));
  const scale = centre.map((middle, at) => meanOf((embedding) => ((embedding[at] ?? 0) - middle) ** 2));
  for (const layer of LAYERS)
    for (const summary of SUMMARIES) {
      const variances = partOf(scale, layer, summary);
      // A few references say little of one feature's spread, so each is drawn towards the average.
      const prior = ((variances.reduce((sum, each) => sum + each) / variances.length) * 2) / embeddings.length + 1e-12;
      variances.set(variances.map((variance) => 1 / Math.sqrt((variance + prior) * variances.length)));
    }
  return { centre, scale };
}

export function scaled(embedding: Float32Array, { centre, scale }: Scaling): Float32Array {
  return embedding.map((value, at) => (value - (centre[at] ?? 0)) * (scale[at] ?? 0));
}

export function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const LOOK_LAYERS: Layer[] = [6, 8];

/** The part of a scaled embedding that tells tea from other plants, and one leaf from the next. */
export function lookOf(embedding: Float32Array): Float32Array {
  return joined(LOOK_LAYERS.map((layer) => partOf(embedding, layer, "mean"))).map(
    (value) => value / Math.sqrt(LOOK_LAYERS.length),
  );
}
