/** The vectors that one model makes. Two spaces are never searched together. */
export type Space = { id: string; dimensions: number };

/** `key` names a document version; `passage` is a position in it. `similarity` is the cosine. */
export type Neighbour = { key: string; passage: number; similarity: number };

/** Keeps the unit vectors of each document version's passages. Any call throws when the store cannot be reached. */
export type VectorStore = {
  /** Says where the vectors are, so that a move to another store is noticed. Holds no secret. */
  readonly name: string;
  /** Resolves once the vectors can be found. Putting them again changes nothing. */
  put(space: Space, key: string, vectors: Float32Array[]): Promise<void>;
  remove(space: Space, key: string, passages: number): Promise<void>;
  /** The nearest passages among the versions named, nearest first. */
  nearest(space: Space, vector: Float32Array, keys: readonly string[], limit: number): Promise<Neighbour[]>;
};

export function nearestFirst(neighbours: Neighbour[], limit: number): Neighbour[] {
  return neighbours.sort((a, b) => b.similarity - a.similarity).slice(0, limit);
}

export function* batchesOf<T>(items: readonly T[], size: number): Iterable<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Vectors that fit in a request of that many bytes. A number written as JSON takes up to 24. */
export function vectorsPerRequest({ dimensions }: Space, bytes: number): number {
  return Math.max(1, Math.min(1000, Math.floor(bytes / (dimensions * 24 + 300))));
}
