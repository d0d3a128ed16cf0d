import { describe } from "vitest";
import { needsVariable } from "../../testing/needs.js";
import { vectorStoreConformance } from "../testing/vector-store-conformance.js";
import { PineconeStore } from "./pinecone-store.js";
import { QdrantStore } from "./qdrant-store.js";

const timeoutMs = 10_000;

describe("Qdrant", () => {
  vectorStoreConformance(async (context) => {
    const url = needsVariable(context, "SABABU_TEST_QDRANT_URL", "a Qdrant server");
    return new QdrantStore({ url, collection: "sababu-test", apiKey: process.env.QDRANT_API_KEY, timeoutMs });
  });
});

describe("Pinecone", () => {
  vectorStoreConformance(async (context) => {
    const url = needsVariable(context, "SABABU_TEST_PINECONE_URL", "a cosine Pinecone index of 384 dimensions");
    return new PineconeStore({ url, namespace: "sababu-test", apiKey: process.env.PINECONE_API_KEY, timeoutMs });
  });
});
