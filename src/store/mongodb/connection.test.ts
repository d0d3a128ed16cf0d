import { MongoServerError } from "mongodb";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ALL_DAYS } from "../../domain/fact.js";
import { systemClock } from "../../ports/clock.js";
import type { Store } from "../../ports/store.js";
import { startReplicaSet } from "../testing/replica-set.js";
import { sampleDelivery } from "../testing/sample-facts.js";
import { needsMongod } from "../testing/test-mongo.js";
import { newClient } from "./client.js";
import { openMongoStore } from "./open-mongo-store.js";
import { storeError } from "./store-error.js";

const UNAVAILABLE = { code: "store_unavailable", kind: "unavailable", retryable: true };

const open = (url: string): Promise<Store> => openMongoStore({ url, clock: systemClock, checkpointTtlHours: 24 });

function storeEvent(store: Store, id: string): Promise<unknown> {
  const event = sampleDelivery(id, "03-04T08:00");
  return store.facts.updateAmong(event, ALL_DAYS, () => ({ records: [event], marks: {} }));
}

describe("the URL", () => {
  it("names the database, which is sababu by default", () => {
    const urls = [
      "mongodb://127.0.0.1",
      "mongodb://127.0.0.1/?replicaSet=a",
      "mongodb://u:p@127.0.0.1:1,127.0.0.1:2/tea",
    ];
    expect(urls.map((url) => newClient(url).database)).toEqual(["sababu", "sababu", "tea"]);
  });

  it.for([
    "127.0.0.1:27017",
    "postgres://user:secret@127.0.0.1/tea",
    "mongodb://user:secret/1@127.0.0.1/tea",
    "mongodb://user:secret:1@127.0.0.1/tea",
    "mongodb://user:secret@127.0.0.1/tea?noSuchOption=1",
  ])("is refused without showing its password: %s", async (url) => {
    const error = await open(url).catch((caught) => caught);
    expect(error.code).toBe("store_url_invalid");
    expect(`${error.message} ${error.cause}`).not.toContain("secret");
  });
});

it("takes a broken socket, bare or inside a failed bulk write, for an outage", () => {
  const broken = Object.assign(new Error("write EPIPE"), { code: "EPIPE" });
  for (const error of [broken, new MongoServerError(broken)]) {
    expect(storeError(error, "db:27017")).toMatchObject(UNAVAILABLE);
  }
  const ours = new TypeError("a fault in our own code");
  expect(storeError(ours, "db:27017")).toBe(ours);
});

it("is unavailable while the server is frozen or gone, and recovers by itself", async (context) => {
  const set = await startReplicaSet(needsMongod(context));
  onTestFinished(() => set.stop());
  const store = await open(set.url("outage"));
  onTestFinished(() => store.close());
  const [server, saver] = [await set.primary(), await store.checkpointer()];
  const everyCall = () => [
    store.ping(),
    storeEvent(store, "during"),
    store.records("notes").update("a", () => ({ id: "a" })),
    store.blobs.put("k", new Uint8Array(1)),
    store.audit.append(() => []),
    store.season.deliveriesOn("default", "2024-03-04"),
    store.ledger.mark({ days: [{ factory_id: "default", day: "2024-03-04" }] }),
    saver.getTuple({ configurable: { thread_id: "t" } }),
  ];
  const recovery = () => vi.waitFor(() => store.ping(), { timeout: 60_000 });
  await storeEvent(store, "before");

  server.freeze();
  for (const call of await Promise.allSettled(everyCall())) expect(call).toMatchObject({ reason: UNAVAILABLE });
  server.thaw();
  await recovery();

  await server.kill();
  for (const call of await Promise.allSettled(everyCall())) expect(call).toMatchObject({ reason: UNAVAILABLE });
  // By now nothing waits for the network: the refusal comes before the event loop's next turn.
  await expect(Promise.race([store.ping(), new Promise(setImmediate)])).rejects.toMatchObject(UNAVAILABLE);
  const refusal = await open(set.url("outage").replace("//", "//user:secret@")).catch((error) => error);
  expect(refusal).toMatchObject({ ...UNAVAILABLE, message: expect.not.stringContaining("secret") });
  await server.start();
  await recovery();

  await storeEvent(store, "after");
  expect(await store.facts.find("deliveries", "default", ["before", "after"])).not.toContain(null);
});
