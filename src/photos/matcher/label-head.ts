import { LAYERS, type Layer, partOf, SUMMARIES } from "../backbone/embedding.js";
import { dot, entryOf, gramOf, heldOutCovariance, invert, rowOf, type Square, symmetric } from "./kernel.js";
import { joined } from "./scaling.js";

/** A linear score for each label, scaled so that its softmax is a probability. */
export type LabelHead = { weights: Float32Array[]; biases: number[] };

export type HeadInput = {
  embeddings: Float32Array[];
  grams: Map<Layer, Square>;
  labels: number[];
  labelCount: number;
  groups: number[][];
};

// Which layers tell labels apart depends on the labels and the camera, so the references choose.
const LAYER_CHOICES: Layer[][] = [[...LAYERS], [4, 6, 8], [8, 10, 12]];
const RIDGE = 0.2;
const SHARPNESSES = Array.from({ length: 24 }, (_, step) => 1.15 ** step);

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

export function probabilitiesOf({ weights, biases }: LabelHead, embedding: Float32Array): number[] {
  return softmax(weights.map((weight, label) => dot(weight, embedding) + (biases[label] ?? 0)));
}

export function gramsByLayer(embeddings: Float32Array[]): Map<Layer, Square> {
  const layerOf = (embedding: Float32Array, layer: Layer): Float32Array =>
    joined(SUMMARIES.map((summary) => partOf(embedding, layer, summary)));
  return new Map(LAYERS.map((layer) => [layer, gramOf(embeddings.map((each) => layerOf(each, layer)))]));
}

export function meanGram(grams: Map<Layer, Square>, layers: readonly Layer[]): Square {
  const chosen = layers.flatMap((layer) => grams.get(layer) ?? []);
  const parts = layers.length * SUMMARIES.length;
  return symmetric(
    chosen[0]?.size ?? 0,
    (row, column) => chosen.reduce((sum, gram) => sum + entryOf(gram, row, column), 0) / parts,
  );
}

/** The sharpness under which held-out scores best foretell their labels. */
function calibrate(heldOut: number[][], { labels, groups }: HeadInput): { sharpness: number; loss: number } {
  // Laplace's rule: a few references, all right, do not earn certainty.
  const doubt = 1 / (groups.length + 2);
  const lossAt = (sharpness: number): number =>
    heldOut.reduce((sum, scores, index) => {
      const logs = softmax(scores.map((score) => score * sharpness)).map((each) => Math.log(each + 1e-12));
      const average = logs.reduce((total, each) => total + each) / logs.length;
      return sum - (1 - doubt) * (logs[labels[index] ?? 0] ?? 0) - doubt * average;
    }, 0);
  return SHARPNESSES.map((sharpness) => ({ sharpness, loss: lossAt(sharpness) })).reduce((best, each) =>
    each.loss < best.loss ? each : best,
  );
}

function fitOn(layers: Layer[], input: HeadInput) {
  const { labels, labelCount, groups } = input;
  const gram = meanGram(input.grams, layers);
  const targets = Array.from({ length: labelCount }, (_, label) =>
    Float64Array.from(labels, (own) => Number(own === label)),
  );
  // A common label's references each count for less, so that a rare label is not drowned.
  const ridges = targets.map((target) => (RIDGE * dot(target, target) * labelCount) / labels.length);
  const inverse = invert(
    symmetric(
      gram.size,
      (row, column) => entryOf(gram, row, column) + 1 + (row === column ? (ridges[labels[row] ?? 0] ?? 0) : 0),
    ),
  );
  const duals = targets.map((target) => target.map((_, row) => dot(rowOf(inverse, row), target)));
  const heldOut: number[][] = [];
  for (const group of groups) {
    const covariance = heldOutCovariance(inverse, group);
    const groupDuals = duals.map((dual) => Float64Array.from(group, (member) => dual[member] ?? 0));
    for (const [position, member] of group.entries())
      heldOut[member] = groupDuals.map(
        (dual, label) => Number(labels[member] === label) - dot(rowOf(covariance, position), dual),
      );
  }
  return { layers, duals, heldOut, ...calibrate(heldOut, input) };
}

/** Ridge regression onto the labels. `heldOut` is each reference's probabilities with its own group left out. */
export function fitLabelHead(input: HeadInput): { head: LabelHead; heldOut: number[][] } {
  const { layers, duals, heldOut, sharpness } = LAYER_CHOICES.map((choice) => fitOn(choice, input)).reduce(
    (best, each) => (each.loss < best.loss ? each : best),
  );
  const weights = duals.map((dual) => {
    const weight = new Float32Array(input.embeddings[0]?.length ?? 0);
    for (const [index, embedding] of input.embeddings.entries()) {
      const factor = ((dual[index] ?? 0) * sharpness) / (layers.length * SUMMARIES.length);
      for (let at = 0; at < weight.length; at++) weight[at] = (weight[at] ?? 0) + factor * (embedding[at] ?? 0);
    }
    for (const unused of LAYERS.filter((layer) => !layers.includes(layer)))
      for (const summary of SUMMARIES) partOf(weight, unused, summary).fill(0);
    return weight;
  });
  return {
    head: { weights, biases: duals.map((dual) => sharpness * dual.reduce((sum, each) => sum + each)) },
    heldOut: heldOut.map((scores) => softmax(scores.map((score) => score * sharpness))),
  };
}
