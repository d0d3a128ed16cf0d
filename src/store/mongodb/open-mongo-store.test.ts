import { emptyCheckpoint } from "@langchain/langgraph";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../ports/clock.js";
import type { Store } from "../../ports/store.js";
import { sampleAnalysis } from "../testing/sample-analysis.js";
import { storeConformance } from "../testing/store-conformance.js";
import { sharedMongo, type TestMongo } from "../testing/test-mongo.js";
import { connect } from "./connection.js";
import { MIGRATIONS, migrate } from "./migrations.js";
import { openMongoStore } from "./open-mongo-store.js";
import { writeMarks } from "./write-marks.js";

const shared = sharedMongo();
let mongo: TestMongo;
beforeEach(async (context) => {
  mongo = await shared(context);
});

describe("conformance", () =>
  storeConformance(async (clock) => {
    const url = await mongo.emptied("conformance");
    return () => openMongoStore({ url, clock, checkpointTtlHours: 24 });
  }));

async function open(database: string, { options = "", checkpointTtlHours = 24 } = {}): Promise<Store> {
  const store = await openMongoStore({
    url: mongo.set.url(database) + options,
    clock: systemClock,
    checkpointTtlHours,
  });
  onTestFinished(() => store.close());
  return store;
}

async function openRaw(database: string, options = "") {
  const connection = await connect(mongo.set.url(database) + options);
  onTestFinished(() => connection.close());
  return connection;
}

describe("the database", () => {
  it("is set up by replicas that start together, and upgraded by the steps that it lacks", async () => {
    const [store] = await Promise.all([open("upgraded"), open("upgraded"), open("upgraded")]);
    await store.records("notes").put({ id: "kept" });
    const ran: string[] = [];
    const steps = [...MIGRATIONS.map(() => async () => ran.push("old")), async () => ran.push("new")];
    const connection = await openRaw("upgraded");
    await migrate(connection, steps);
    await migrate(connection, steps);
    expect(ran).toEqual(["new"]);
    await expect(open("upgraded")).rejects.toMatchObject({ code: "store_too_new" });
  });

  it("is refused, untouched, when it is another program's", async () => {
    const foreign = mongo.client.db("foreign");
    await foreign.collection("accounts").insertOne({});
    await expect(open("foreign")).rejects.toMatchObject({ code: "store_foreign" });
    expect(await foreign.listCollections().toArray()).toMatchObject([{ name: "accounts" }]);
  });

  it("is written with a majority, whatever the URL says", async () => {
    const { database } = await openRaw("shapes", "&w=1&journal=false&readPreference=secondary&readConcernLevel=local");
    expect(database.writeConcern).toMatchObject({ w: "majority", j: true });
    expect([database.readPreference.mode, database.readConcern?.level]).toEqual(["primary", "majority"]);
  });

  it("holds analyses and feedback as plain documents, for other systems to read", async () => {
    const [store, database] = [await open("shapes"), mongo.client.db("shapes")];
    await store.analyses.add([sampleAnalysis({ id: "a" })]);
    await store.records<{ id: string; diagnosis_id: string }>("triage_feedback").put({ id: "f", diagnosis_id: "a" });
    const wanted = { type: "weather_impact", "diagnosis.condition": "moisture_excess" };
    expect(await database.collection("analyses").findOne(wanted)).toMatchObject({ _id: "a", farmer_id: "F1" });
    expect(await database.collection("triage_feedback").countDocuments({ diagnosis_id: "a" })).toBe(1);
  });

  it("has checkpoints expire after 24 hours, or as configured", async () => {
    const checkpoints = mongo.client.db("shapes").collection("workflow_checkpoints");
    const expiry = async () => (await checkpoints.indexes()).flatMap((index) => index.expireAfterSeconds ?? []);
    const saver = await (await open("shapes")).checkpointer();
    const metadata = { source: "input", step: -1, parents: {} } as const;
    await saver.put({ configurable: { thread_id: "t" } }, emptyCheckpoint(), metadata, {});
    expect(await checkpoints.findOne()).toMatchObject({ upserted_at: expect.any(Date) });
    expect(await expiry()).toEqual([86_400]);
    await (await open("shapes", { checkpointTtlHours: 48 })).checkpointer();
    expect(await expiry()).toEqual([172_800]);
  });

  it("stores all of a step's writes or none", async () => {
    const saver = await (await open("torn")).checkpointer();
    const database = mongo.client.db("torn");
    await database.command({ collMod: "workflow_checkpoint_writes", validator: { channel: { $ne: "refused" } } });
    const step = { configurable: { thread_id: "t", checkpoint_ns: "", checkpoint_id: "c" } };
    const putWrites = (...channels: string[]) =>
      saver.putWrites(
        step,
        channels.map((channel) => [channel, 1]),
        "task",
      );
    const stored = () => database.collection("workflow_checkpoint_writes").countDocuments();
    await expect(putWrites("routing", "refused")).rejects.toMatchObject({ code: "store_failed" });
    expect(await stored()).toBe(0);
    await putWrites("routing", "next");
    expect(await stored()).toBe(2);
  });

  it("refuses a record beyond its limit, and says so", async () => {
    const notes = (await open("shapes")).records<{ id: string; body: unknown }>("notes");
    const body = "x".repeat(17_000_000);
    await expect(notes.insert({ id: "a", body })).rejects.toMatchObject({ code: "store_record_too_large" });
  });

  it("ends the transaction of a replica that stopped within it, which then runs it again", async () => {
    const [store, paused] = [await open("shapes"), await openRaw("shapes")];
    const review = (from: string) => ({ reviews: [{ factory_id: "default", from }] });
    let [runs, wake, holding] = [0, () => {}, () => {}];
    const [woken, held] = [new Promise<void>((done) => (wake = done)), new Promise<void>((done) => (holding = done))];
    const slow = paused.transact(async (session) => {
      runs++;
      await writeMarks(paused, session, review("2024-03-01"));
      holding();
      await woken;
    });
    await held;
    await store.ledger.mark(review("2024-03-08")).finally(wake);
    await slow;
    expect(runs).toBe(2);
    expect(await store.ledger.takeReviews()).toMatchObject([{ from: "2024-03-01" }]);
  });
});
