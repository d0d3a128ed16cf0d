import type { KnowledgeSettings } from "../../config/knowledge-settings.js";
import type { Blobs } from "../../ports/records.js";
import { EmbeddedStore } from "./embedded-store.js";
import type { VectorStore } from "./vector-store.js";

export async function openVectorStore(
  { vector_store: chosen, store_timeout_ms: timeoutMs }: KnowledgeSettings,
  env: Readonly<Record<string, string | undefined>>,
  blobs: Blobs,
): Promise<VectorStore> {
  if (chosen.kind === "embedded") return new EmbeddedStore(blobs);
  if (chosen.kind === "qdrant") {
    const { QdrantStore } = await import("./qdrant-store.js");
    return new QdrantStore({ ...chosen, apiKey: env.QDRANT_API_KEY || undefined, timeoutMs });
  }
  const { PineconeStore } = await import("./pinecone-store.js");
  return new PineconeStore({ ...chosen, apiKey: env.PINECONE_API_KEY, timeoutMs });
}
