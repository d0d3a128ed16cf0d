import type { Blobs } from "../../ports/records.js";
import { type Neighbour, nearestFirst, type Space, type VectorStore } from "./vector-store.js";

function dot(vector: Float32Array, rows: Float32Array, start: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let i = 0;
  // Four sums let the processor overlap its additions.
  for (const whole = vector.length - 3; i < whole; i += 4) {
    a += (vector[i] as number) * (rows[start + i] as number);
    b += (vector[i + 1] as number) * (rows[start + i + 1] as number);
    c += (vector[i + 2] as number) * (rows[start + i + 2] as number);
    d += (vector[i + 3] as number) * (rows[start + i + 3] as number);
  }
  for (; i < vector.length; i++) a += (vector[i] as number) * (rows[start + i] as number);
  return a + b + c + d;
}

/** Exact search over vectors kept as blobs. A key's vectors never change, so those in memory cannot go stale. */
export class EmbeddedStore implements VectorStore {
  readonly name = "embedded";
  private readonly loaded = new Map<string, Float32Array>();

  constructor(private readonly blobs: Blobs) {}

  async put(space: Space, key: string, vectors: Float32Array[]): Promise<void> {
    const rows = new Float32Array(vectors.length * space.dimensions);
    for (const [passage, vector] of vectors.entries()) {
      if (vector.length !== space.dimensions)
        throw new Error(`a vector has ${vector.length} dimensions, not ${space.dimensions}`);
      rows.set(vector, passage * space.dimensions);
    }
    await this.blobs.put(blobKey(space, key), new Uint8Array(rows.buffer));
    this.loaded.delete(blobKey(space, key));
  }

  async remove(space: Space, key: string): Promise<void> {
    await this.blobs.remove(blobKey(space, key));
    this.loaded.delete(blobKey(space, key));
  }

  async has(space: Space, key: string): Promise<boolean> {
    return (await this.load(blobKey(space, key))) !== undefined;
  }

  async nearest(space: Space, vector: Float32Array, keys: readonly string[], limit: number): Promise<Neighbour[]> {
    let best: Neighbour[] = [];
    let floor = Number.NEGATIVE_INFINITY;
    for (const key of keys) {
      const rows = this.loaded.get(blobKey(space, key)) ?? (await this.load(blobKey(space, key)));
      if (rows === undefined) continue;
      for (let passage = 0; passage * space.dimensions < rows.length; passage++) {
        const similarity = dot(vector, rows, passage * space.dimensions);
        if (similarity <= floor || best.push({ key, passage, similarity }) < limit * 2) continue;
        best = nearestFirst(best, limit);
        floor = best.at(-1)?.similarity ?? floor;
      }
    }
    return nearestFirst(best, limit);
  }

  private async load(name: string): Promise<Float32Array | undefined> {
    const bytes = this.loaded.has(name) ? null : await this.blobs.get(name);
    // Copied, since a blob need not start on a float's boundary.
    if (bytes !== null) this.loaded.set(name, new Float32Array(new Uint8Array(bytes).buffer));
    return this.loaded.get(name);
  }
}

function blobKey(space: Space, key: string): string {
  return `knowledge/vectors/${space.id}/${key}`;
}
