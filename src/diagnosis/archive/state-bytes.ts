import { deflateRawSync, inflateRawSync } from "node:zlib";
import { sum } from "../evidence/statistics.js";
import { type Arrays, FactoryState } from "../layers/factory-state.js";
import type { LayeredModel } from "../layers/layered-model.js";

/** JSON that names some arrays and gives their lengths, and the arrays end to end. */
export type PackedArrays = { names: string; numbers: Float32Array<ArrayBuffer> };

export function packArrays(given: Arrays): PackedArrays {
  const arrays = [...given];
  const numbers = new Float32Array(sum(arrays, ([, values]) => values.length));
  let next = 0;
  for (const [, values] of arrays) {
    numbers.set(values, next);
    next += values.length;
  }
  return { names: JSON.stringify(arrays.map(([name, values]) => [name, values.length])), numbers };
}

export function unpackArrays({ names, numbers }: PackedArrays): Arrays {
  const arrays: Arrays = new Map();
  let next = 0;
  for (const [name, length] of JSON.parse(names) as [string, number][]) {
    arrays.set(name, numbers.subarray(next, next + length));
    next += length;
  }
  return arrays;
}

/** The names on a line, and then the numbers. */
export function stateBytes(state: FactoryState): Uint8Array {
  const { names, numbers } = packArrays(state.arrays());
  return deflateRawSync(Buffer.concat([Buffer.from(`${names}\n`), new Uint8Array(numbers.buffer)]), { level: 4 });
}

export function stateFrom(model: LayeredModel, bytes: Uint8Array): FactoryState {
  const all = inflateRawSync(bytes);
  const end = all.indexOf("\n");
  const numbers = new Float32Array(new Uint8Array(all.subarray(end + 1)).buffer);
  return new FactoryState(model, unpackArrays({ names: all.toString("utf8", 0, end), numbers }));
}
