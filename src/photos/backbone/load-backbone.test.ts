import { join } from "node:path";
import { expect, test } from "vitest";
import { modelFolder } from "../../hub/pull-model.js";
import { needsVariable } from "../../testing/needs.js";
import { loadBackbone } from "./load-backbone.js";

// The start of the class token that Dinov2Model in Hugging Face Transformers gives for the same input.
const REFERENCE = [-2.636998, 0.743651, 1.270799, -2.646125, -0.347217, 0.057993];

test("the graph built from the weights agrees with the reference implementation", async (context) => {
  const folder = modelFolder("facebook/dinov2-small", needsVariable(context, "SABABU_TEST_MODELS", "the models"));
  const plan = { rows: 20, columns: 12, layers: [12], precision: "float32" } as const;
  const backbone = await loadBackbone(join(folder, "model.safetensors"), plan);
  const planes = Float32Array.from({ length: 3 * 280 * 168 }, (_, at) => Math.sin(at * 0.37) + Math.cos(at * 0.011));
  const tokens = await backbone(planes, 168, 280);
  expect(tokens).toHaveLength(241 * 384);
  for (const [at, expected] of REFERENCE.entries()) expect(tokens[at]).toBeCloseTo(expected, 3);
});
