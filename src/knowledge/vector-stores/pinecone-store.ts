import { setTimeout as sleep } from "node:timers/promises";
import { type Index, Pinecone } from "@pinecone-database/pinecone";
import {
  batchesOf,
  type Neighbour,
  nearestFirst,
  type Space,
  type VectorStore,
  vectorsPerRequest,
} from "./vector-store.js";

export type PineconeOptions = { url: string; namespace: string; apiKey: string | undefined; timeoutMs: number };

const REQUEST_BYTES = 2_000_000;
const IDS_PER_REQUEST = 1000;
const KEYS_PER_FILTER = 5000;

/** One index, which must use the cosine and the model's dimensions; a namespace for each space. */
export class PineconeStore implements VectorStore {
  readonly name: string;

  constructor(private readonly options: PineconeOptions) {
    this.name = `Pinecone at ${new URL(options.url).origin} (${options.namespace})`;
  }

  async put(space: Space, key: string, vectors: Float32Array[]): Promise<void> {
    await this.write(space, async (index) => {
      for (const batch of batchesOf([...vectors.entries()], vectorsPerRequest(space, REQUEST_BYTES))) {
        await index.upsert({
          records: batch.map(([passage, vector]) => ({
            id: `${key}:${passage}`,
            values: [...vector],
            metadata: { key },
          })),
        });
      }
    });
  }

  async remove(space: Space, key: string, passages: number): Promise<void> {
    const all = Array.from({ length: passages }, (_, passage) => `${key}:${passage}`);
    await this.write(space, async (index) => {
      for (const ids of batchesOf(all, IDS_PER_REQUEST)) await index.deleteMany({ ids });
    }).catch((error: Error) => {
      // A namespace that was never written to.
      if (error.name !== "PineconeNotFoundError") throw error;
    });
  }

  async nearest(space: Space, vector: Float32Array, keys: readonly string[], limit: number): Promise<Neighbour[]> {
    const index = this.index(space, this.options.timeoutMs);
    const found: Neighbour[] = [];
    // With no keys it still asks, since a store that is down has to be noticed.
    for (const batch of batchesOf(keys.length > 0 ? keys : [""], KEYS_PER_FILTER)) {
      const { matches } = await index.query({ vector: [...vector], topK: limit, filter: { key: { $in: batch } } });
      for (const { id, score = 0 } of matches) {
        const [key = "", passage] = id.split(":");
        found.push({ key, passage: Number(passage), similarity: score });
      }
    }
    return nearestFirst(found, limit);
  }

  /** Pinecone is eventually consistent: a write shows once queries report its log sequence number. */
  private async write(space: Space, work: (index: Index) => Promise<void>): Promise<void> {
    const patienceMs = this.options.timeoutMs * 10;
    let written = 0;
    let indexed = 0;
    const index = this.index(space, patienceMs, (headers) => {
      written = Math.max(written, Number(headers.get("x-pinecone-request-lsn")));
      indexed = Math.max(indexed, Number(headers.get("x-pinecone-max-indexed-lsn")));
    });
    await work(index);
    const deadline = performance.now() + patienceMs;
    for (let pauseMs = 5; indexed < written; pauseMs = Math.min(pauseMs * 2, 1000)) {
      if (performance.now() > deadline) throw new Error("Pinecone took a write but has not indexed it");
      await sleep(pauseMs);
      await index.query({ vector: Array.from({ length: space.dimensions }, () => 1), topK: 1 });
    }
  }

  private index(space: Space, timeoutMs: number, onReply?: (headers: Headers) => void): Index {
    const { url, namespace, apiKey } = this.options;
    if (!apiKey) throw new Error("PINECONE_API_KEY is not set");
    const fetchApi: typeof fetch = async (input, init) => {
      const response = await fetch(input, { ...init, signal: AbortSignal.timeout(timeoutMs) });
      onReply?.(response.headers);
      return response;
    };
    const client = new Pinecone({ apiKey, fetchApi, maxRetries: onReply ? 3 : 0 });
    return client.index({ host: new URL(url).origin, namespace: `${namespace}-${space.id}` });
  }
}
