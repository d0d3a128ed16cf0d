import { QdrantClient } from "@qdrant/js-client-rest";
import { hashOf } from "../document.js";
import { batchesOf, type Neighbour, type Space, type VectorStore, vectorsPerRequest } from "./vector-store.js";

export type QdrantOptions = { url: string; collection: string; apiKey: string | undefined; timeoutMs: number };

/** Well under the server's 32 MB, so that a slow link still makes each request in time. */
const REQUEST_BYTES = 2_000_000;

/** Qdrant takes only whole numbers and UUIDs as ids. */
function pointId(key: string, passage: number): string {
  return hashOf([key, passage]).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function ofKeys(keys: readonly string[]) {
  return { must: [{ key: "key", match: { any: [...keys] } }] };
}

function checkApplied({ status }: { status: string }): void {
  if (status !== "completed") throw new Error(`Qdrant did not apply a write (${status})`);
}

/** A collection for each space. Points carry a hash and a position, never text. */
export class QdrantStore implements VectorStore {
  readonly name: string;
  private readonly reader: QdrantClient;
  private readonly writer: QdrantClient;

  constructor(private readonly options: QdrantOptions) {
    const { origin, pathname } = new URL(options.url);
    const prefix = pathname.replace(/\/$/, "");
    const client = (timeout: number): QdrantClient =>
      new QdrantClient({
        url: origin,
        port: null,
        prefix: prefix || undefined,
        apiKey: options.apiKey,
        timeout,
        checkCompatibility: false,
      });
    this.name = `Qdrant at ${origin}${prefix} (${options.collection})`;
    this.reader = client(options.timeoutMs);
    this.writer = client(options.timeoutMs * 10);
  }

  async put(space: Space, key: string, vectors: Float32Array[]): Promise<void> {
    const collection = this.collectionOf(space);
    if (!(await this.exists(space))) {
      await this.writer
        .createCollection(collection, { vectors: { size: space.dimensions, distance: "Cosine" } })
        .catch(async (error) => {
          // Another replica may have got there first.
          if (!(await this.exists(space))) throw error;
        });
    }
    // Strict mode refuses a filter on a field with no index. Asking again is harmless.
    await this.writer.createPayloadIndex(collection, { field_name: "key", field_schema: "keyword", wait: true });
    for (const batch of batchesOf([...vectors.entries()], vectorsPerRequest(space, REQUEST_BYTES))) {
      const points = batch.map(([passage, vector]) => ({
        id: pointId(key, passage),
        vector: [...vector],
        payload: { key, passage },
      }));
      checkApplied(await this.writer.upsert(collection, { points, wait: true }));
    }
  }

  async remove(space: Space, key: string): Promise<void> {
    if (!(await this.exists(space))) return;
    checkApplied(await this.writer.delete(this.collectionOf(space), { filter: ofKeys([key]), wait: true }));
  }

  async nearest(space: Space, vector: Float32Array, keys: readonly string[], limit: number): Promise<Neighbour[]> {
    if (!(await this.exists(space)) || keys.length === 0) return [];
    const request = { query: [...vector], filter: ofKeys(keys), limit, with_payload: true };
    const { points } = await this.reader.query(this.collectionOf(space), request);
    return points.map(({ payload, score }) => ({
      key: String(payload?.key),
      passage: Number(payload?.passage),
      similarity: score,
    }));
  }

  private async exists(space: Space): Promise<boolean> {
    return (await this.reader.collectionExists(this.collectionOf(space))).exists;
  }

  private collectionOf(space: Space): string {
    return `${this.options.collection}-${space.id}`;
  }
}
