import { OnnxGraph } from "./onnx-graph.js";
import type { Weights } from "./safetensors.js";

export const PATCH = 14;
export const INPUT = "pixels";
const HEAD_WIDTH = 64;

/** The picture's size in patches, the layers whose tokens are wanted, and the arithmetic. */
export type GraphPlan = { rows: number; columns: number; layers: readonly number[]; precision: "int8" | "float32" };

/** A linear layer's weights, transposed, as bytes with one scale for each output. */
function quantise({ shape: [outputs = 0, inputs = 0], values }: Weights): { bytes: Int8Array; scales: Float32Array } {
  const bytes = new Int8Array(outputs * inputs);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = values.subarray(output * inputs, (output + 1) * inputs);
    let largest = 1e-12;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input] ?? 0));
    scales[output] = largest / 127;
    for (let input = 0; input < inputs; input++)
      bytes[input * outputs + output] = Math.round(((row[input] ?? 0) * 127) / largest);
  }
  return { bytes, scales };
}

/**
 * A DINOv2 vision transformer as an ONNX model, from the weights that its authors publish. The output holds,
 * for each layer asked for, the class token and then the patch tokens, all after the final normalisation.
 */
export function dinov2Graph(read: (name: string) => Weights, plan: GraphPlan): Uint8Array {
  const graph = new OnnxGraph();
  const { rows, columns } = plan;
  const stored = (name: string): string => {
    const { shape, values } = read(name);
    return graph.constant(shape, values);
  };
  const reshape = (value: string, ...shape: number[]): string =>
    graph.apply("Reshape", [value, graph.integers(...shape)]);
  const transpose = (value: string, ...perm: number[]): string => graph.apply("Transpose", [value], { perm });
  const normalise = (value: string, name: string): string =>
    graph.apply("LayerNormalization", [value, stored(`${name}.weight`), stored(`${name}.bias`)], {
      epsilon: { float: 1e-6 },
    });
  const linear = (value: string, name: string): string => {
    const weights = read(`${name}.weight`);
    const bias = stored(`${name}.bias`);
    if (plan.precision === "float32")
      return graph.apply("Gemm", [value, graph.constant(weights.shape, weights.values), bias], { transB: 1 });
    const { bytes, scales } = quantise(weights);
    const matrix = graph.constant(weights.shape.toReversed(), bytes);
    const scale = graph.constant([scales.length], scales);
    return graph.apply("com.microsoft:DynamicQuantizeMatMul", [value, matrix, scale, "", bias]);
  };

  const positions = read("embeddings.position_embeddings");
  const [, trained = 0, width = 0] = positions.shape;
  const side = Math.sqrt(trained - 1);
  const patchPositions = graph.apply(
    "Resize",
    [
      transpose(graph.constant([1, side, side, width], positions.values.subarray(width)), 0, 3, 1, 2),
      "",
      "",
      graph.integers(1, width, rows, columns),
    ],
    { mode: "cubic" },
  );
  const projection = "embeddings.patch_embeddings.projection";
  const patches = graph.apply("Conv", [INPUT, stored(`${projection}.weight`), stored(`${projection}.bias`)], {
    strides: [PATCH, PATCH],
  });
  const classToken = graph.apply("Add", [
    reshape(stored("embeddings.cls_token"), 1, width),
    graph.constant([1, width], positions.values.subarray(0, width)),
  ]);
  const patchTokens = transpose(reshape(graph.apply("Add", [patches, patchPositions]), width, -1), 1, 0);
  let tokens = graph.apply("Concat", [classToken, patchTokens], { axis: 0 });

  const addScaled = (change: string, name: string): string =>
    graph.apply("Add", [tokens, graph.apply("Mul", [change, stored(`${name}.lambda1`)])]);
  const outputs: string[] = [];
  for (let layer = 1; layer <= Math.max(...plan.layers); layer++) {
    const block = `encoder.layer.${layer - 1}`;
    const normal = normalise(tokens, `${block}.norm1`);
    const heads = (part: string): string =>
      reshape(linear(normal, `${block}.attention.attention.${part}`), -1, width / HEAD_WIDTH, HEAD_WIDTH);
    const query = graph.apply("Mul", [heads("query"), graph.constant([], Float32Array.of(HEAD_WIDTH ** -0.5))]);
    const scores = graph.apply("MatMul", [transpose(query, 1, 0, 2), transpose(heads("key"), 1, 2, 0)]);
    const mixed = graph.apply("MatMul", [graph.apply("Softmax", [scores]), transpose(heads("value"), 1, 0, 2)]);
    const attended = linear(reshape(transpose(mixed, 1, 0, 2), -1, width), `${block}.attention.output.dense`);
    tokens = addScaled(attended, `${block}.layer_scale1`);
    const hidden = graph.apply("Gelu", [linear(normalise(tokens, `${block}.norm2`), `${block}.mlp.fc1`)]);
    tokens = addScaled(linear(hidden, `${block}.mlp.fc2`), `${block}.layer_scale2`);
    if (plan.layers.includes(layer)) outputs.push(normalise(tokens, "layernorm"));
  }
  return graph.serialise(INPUT, graph.apply("Concat", outputs, { axis: 0 }));
}
