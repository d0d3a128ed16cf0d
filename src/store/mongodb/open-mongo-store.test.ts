import { beforeEach, describe } from "vitest";
import { storeConformance } from "../testing/store-conformance.js";
import { sharedMongo, type TestMongo } from "../testing/test-mongo.js";
import { openMongoStore } from "./open-mongo-store.js";

const shared = sharedMongo();
let mongo: TestMongo;
beforeEach(async (context) => {
  mongo = await shared(context);
});

describe("conformance", () =>
  storeConformance(async (clock) => {
    // Emptying a database is far quicker than making its indexes again.
    for (const collection of await mongo.client.db("conformance").collections()) {
      if (collection.collectionName !== "sababu_schema") await collection.deleteMany({}, { writeConcern: { w: 1 } });
    }
    return () => openMongoStore({ url: mongo.set.url("conformance"), clock, checkpointTtlHours: 24 });
  }));
