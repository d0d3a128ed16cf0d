import type { Blobs } from "../../ports/records.js";
import { scan, type VectorSet, vectorSet } from "./scan.js";
import type { Neighbour, Space, VectorStore } from "./vector-store.js";

/** Vectors kept as blobs. A key's vectors never change, so those in memory cannot go stale. */
export class EmbeddedStore implements VectorStore {
  readonly name = "embedded";
  private readonly loaded = new Map<string, VectorSet>();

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
    return (await this.load(space, key)) !== undefined;
  }

  async nearest(space: Space, vector: Float32Array, keys: readonly string[], limit: number): Promise<Neighbour[]> {
    const sets: VectorSet[] = [];
    for (const key of keys) {
      const set = await this.load(space, key);
      if (set !== undefined) sets.push(set);
    }
    return scan(sets, vector, limit);
  }

  private async load(space: Space, key: string): Promise<VectorSet | undefined> {
    const name = blobKey(space, key);
    const bytes = this.loaded.has(name) ? null : await this.blobs.get(name);
    // Copied, since a blob need not start on a float's boundary.
    if (bytes !== null)
      this.loaded.set(name, vectorSet(key, new Float32Array(new Uint8Array(bytes).buffer), space.dimensions));
    return this.loaded.get(name);
  }
}

function blobKey(space: Space, key: string): string {
  return `knowledge/vectors/${space.id}/${key}`;
}
