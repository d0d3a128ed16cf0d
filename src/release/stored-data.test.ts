import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { BSON } from "mongodb";
import { describe, expect, test } from "vitest";
import type { Sababu } from "../app/open-sababu.js";
import { sharedMongo } from "../store/testing/test-mongo.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { scratchDir } from "../testing/scratch.js";
import { storeContents } from "./testing/store-contents.js";

const FIXTURES = new URL("fixtures/", import.meta.url);
const mongo = sharedMongo();

describe.for(readdirSync(FIXTURES))("a store of %s", (format) => {
  const unpacked = (name: string) => gunzipSync(readFileSync(new URL(`${format}/${name}.gz`, FIXTURES)));

  async function expectWholeAndUsable(sababu: Sababu) {
    const { token, contents } = JSON.parse(unpacked("expected.json").toString());
    for (const [kind, records] of Object.entries(contents)) expect(Object.keys(records), kind).not.toEqual([]);
    expect(await storeContents(sababu)).toMatchObject(contents);
    expect(await sababu.service.keys.verify(token)).toMatchObject({ role: "auditor" });

    const corrected = { ...contents.deliveries.at(-1), primary_percentage: 20 };
    expect(await sababu.engine.importRecords("deliveries", [contents.deliveries[0], corrected])).toMatchObject({
      new: 0,
      changed: 1,
      unchanged: 1,
    });
    await sababu.engine.diagnoseDue({ close: "all" });
    expect((await sababu.store.analyses.list({ delivery_id: corrected.delivery_id })).items).toHaveLength(1);
    await sababu.gateway.record("upgrade", {});
    expect(await sababu.gateway.audit.verify()).toMatchObject({ ok: true, entries: contents.audit.length + 1 });
  }

  test("opens whole from a data folder, and takes more", async () => {
    const data = scratchDir();
    writeFileSync(join(data, "sababu.sqlite"), unpacked("sababu.sqlite"));
    await expectWholeAndUsable(await openTestSababu({ data }));
  });

  test("opens whole from MongoDB, and takes more", async (context) => {
    const { client, set } = await mongo(context);
    for (const { name, indexes, documents } of BSON.EJSON.parse(unpacked("mongodb.json").toString())) {
      const collection = await client.db(format).createCollection(name);
      const added = indexes.filter((index) => index.name !== "_id_");
      if (added.length > 0) await collection.createIndexes(added);
      if (documents.length > 0) await collection.insertMany(documents);
    }
    await expectWholeAndUsable(await openTestSababu({ env: { SABABU_MONGODB_URL: set.url(format) } }));
  });
});
