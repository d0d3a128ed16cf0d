import { describe } from "vitest";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { API_KEY, fakePinecone, fakeQdrant } from "../testing/fake-vector-servers.js";
import { DIMENSIONS, vectorStoreConformance } from "../testing/vector-store-conformance.js";
import { EmbeddedStore } from "./embedded-store.js";
import { PineconeStore } from "./pinecone-store.js";
import { QdrantStore } from "./qdrant-store.js";

const access = { apiKey: API_KEY, timeoutMs: 60_000 };

describe("embedded", () => {
  vectorStoreConformance(async () => new EmbeddedStore((await openTestSababu()).store.blobs));
});

describe("Qdrant, faked on the wire", () => {
  vectorStoreConformance(async () => new QdrantStore({ ...access, url: (await fakeQdrant()).url, collection: "test" }));
});

describe("Pinecone, faked on the wire", () => {
  vectorStoreConformance(
    async () => new PineconeStore({ ...access, url: (await fakePinecone(DIMENSIONS)).url, namespace: "test" }),
  );
});
