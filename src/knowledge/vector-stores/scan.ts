import { type Neighbour, nearestFirst } from "./vector-store.js";

/** A document version's vectors, end to end, and the sign of each of their numbers as one bit. */
export type VectorSet = { key: string; count: number; rows: Float32Array; signs: Int32Array };

/** Up to this many vectors are compared exactly. */
const SHORTLIST = 4000;

function signsOf(rows: Float32Array, dimensions: number): Int32Array {
  const words = Math.ceil(dimensions / 32);
  const signs = new Int32Array((rows.length / dimensions) * words);
  for (let word = 0; word < signs.length; word++) {
    const offset = (word % words) * 32;
    const start = Math.floor(word / words) * dimensions + offset;
    let bits = 0;
    for (let bit = Math.min(32, dimensions - offset) - 1; bit >= 0; bit--)
      bits = (bits << 1) | Number((rows[start + bit] ?? 0) > 0);
    signs[word] = bits;
  }
  return signs;
}

export function vectorSet(key: string, rows: Float32Array, dimensions: number): VectorSet {
  return { key, count: rows.length / dimensions, rows, signs: signsOf(rows, dimensions) };
}

function differingSigns(query: Int32Array, signs: Int32Array, start: number): number {
  let count = 0;
  for (let word = 0; word < query.length; word++) {
    // Counts the set bits in pairs, then nibbles, then bytes.
    let bits = (query[word] ?? 0) ^ (signs[start + word] ?? 0);
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

function dot(vector: Float32Array, rows: Float32Array, start: number): number {
  let sum = 0;
  for (let index = 0; index < vector.length; index++) sum += (vector[index] ?? 0) * (rows[start + index] ?? 0);
  return sum;
}

/** Vectors that point the same way agree in most signs, so signs pick a shortlist, and only that is compared exactly. */
export function scan(sets: VectorSet[], vector: Float32Array, limit: number): Neighbour[] {
  const query = signsOf(vector, vector.length);
  const distances = new Uint16Array(sets.reduce((sum, { count }) => sum + count, 0));
  const tally = new Uint32Array(vector.length + 1);
  let row = 0;
  for (const { count, signs } of sets) {
    for (let passage = 0; passage < count; passage++) {
      const distance = differingSigns(query, signs, passage * query.length);
      distances[row++] = distance;
      tally[distance] = (tally[distance] ?? 0) + 1;
    }
  }
  let farthest = -1;
  for (let kept = 0; kept < Math.max(SHORTLIST, limit) && farthest < vector.length; ) kept += tally[++farthest] ?? 0;

  const shortlist: Neighbour[] = [];
  row = 0;
  for (const { key, count, rows } of sets) {
    for (let passage = 0; passage < count; passage++) {
      if ((distances[row++] ?? 0) <= farthest)
        shortlist.push({ key, passage, similarity: dot(vector, rows, passage * vector.length) });
    }
  }
  return nearestFirst(shortlist, limit);
}
