import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { delivery, poorQualityEvent } from "../testing/fixtures.js";
import { openTestServer } from "../testing/open-test-server.js";

/** Invented. */
const FARMER = { farmer_id: "F1", name: "Chepkoech Zawadi", phone: "0712345678", national_id: "23456789" };
const PERSONAL = /Chepkoech|Zawadi|712345678|23456789/i;

async function withFarmer() {
  const server = await openTestServer({ config: { service: { log_level: "debug" } } });
  await server.call("service", "POST", "/v1/farmers", [FARMER, { farmer_id: "F2", name: "Neighbour" }]);
  await server.call(
    "service",
    "POST",
    "/v1/deliveries",
    delivery({ notes: "Chepkoech asks to be rung on 0712345678" }),
  );
  await server.call("service", "POST", "/v1/jobs/aggregation/run");
  return server;
}

describe("a farmer's personal data", () => {
  it("is shown only to the roles that need it, and never logged", async () => {
    const { call, logs } = await withFarmer();
    for (const role of ["service", "auditor"]) {
      for (const path of ["farmers", "farmers/F1", "farmers/F1/deliveries", "farmers/F1/trend", "analyses"]) {
        const reply = await call(role, "GET", `/v1/${path}`);
        expect([path, reply.statusCode, PERSONAL.test(reply.body)]).toEqual([path, 200, false]);
      }
      expect((await call(role, "GET", "/v1/farmers?query=Chep")).statusCode).toBe(403);
    }
    const found = (await call("agronomist", "GET", "/v1/farmers?query=Chepkoech")).json().items;
    expect(found).toMatchObject([{ name: FARMER.name, phone: FARMER.phone, national_id: null }]);
    expect(logs.join()).not.toMatch(PERSONAL);
  });

  it("is exported whole, and erased from the store's files while the chain still verifies", async () => {
    const { call, sababu } = await withFarmer();
    const picture = sharp({ create: { width: 300, height: 300, channels: 3, background: "green" } });
    const photo = await sababu.photos.keep(await picture.jpeg().toBuffer());
    await sababu.engine.attachPhotos("default", "D1", [photo]);
    await call(
      "service",
      "POST",
      "/v1/events",
      poorQualityEvent("bad", { primary_percentage: 900, notes: FARMER.name }),
    );
    const [{ id }] = (await call("auditor", "GET", "/v1/analyses")).json().items;
    await call("agronomist", "POST", `/v1/analyses/${id}/feedback`, { action: "confirm", notes: "Met Zawadi there" });

    expect((await call("admin", "GET", "/v1/farmers/F1/export")).json()).toMatchObject({
      farmer: FARMER,
      deliveries: [{ delivery_id: "D1" }],
      analyses: [{ id, feedback: [{ action: "confirm" }] }],
      photos: [photo],
      held_events: [{ id: "bad" }],
    });
    const { erased } = (await call("admin", "DELETE", "/v1/farmers/F1")).json();
    expect(erased).toMatchObject({ register: 1, photos: 1, held_events: 1 });

    for (const file of readdirSync(sababu.dataDir)) {
      expect([file, PERSONAL.exec(readFileSync(join(sababu.dataDir, file), "latin1"))?.[0]]).toEqual([file, undefined]);
    }
    expect(await sababu.photos.forModel(photo.slice("photo:".length))).toBeNull();
    expect((await call("auditor", "GET", "/v1/audit/verify")).json().ok).toBe(true);
    expect((await call("auditor", "GET", "/v1/audit?kind=erasure")).json().items).toHaveLength(1);
    expect((await call("manager", "GET", "/v1/farmers/F2")).json().name).toBe("Neighbour");
    expect((await call("admin", "DELETE", "/v1/farmers/F9")).statusCode).toBe(404);
  });
});

describe("records", () => {
  it("are stored all or none, and a repeat changes nothing", async () => {
    const { call } = await openTestServer();
    const refused = await call("service", "POST", "/v1/deliveries", [delivery(), { farmer_id: "F2" }]);
    expect(refused.json()).toMatchObject({ status: 400, detail: expect.stringContaining("Record 2") });
    expect((await call("service", "POST", "/v1/deliveries", [delivery()])).json()).toMatchObject({ new: 1 });
    expect((await call("service", "POST", "/v1/deliveries", delivery())).json()).toMatchObject({ unchanged: 1 });
    expect((await call("manager", "GET", "/v1/farmers/F1")).json()).toMatchObject({
      registered: false,
      region_id: "Kericho",
    });
  });

  it("are timed in the zone of the farmer's region", async () => {
    const { call } = await openTestServer();
    await call("service", "POST", "/v1/regions", { region_id: "Uva", timezone: "Asia/Colombo" });
    await call("service", "POST", "/v1/farmers", { farmer_id: "F1", region_id: "Uva" });
    await call("service", "POST", "/v1/deliveries", delivery({ region_id: null, delivered_at: "2026-03-09 08:00" }));
    const { items } = (await call("service", "GET", "/v1/farmers/F1/deliveries")).json();
    expect(items).toMatchObject([{ delivered_at: "2026-03-09T08:00:00+05:30" }]);
  });

  it("are described in the OpenAPI document, like every other route", async () => {
    const { call } = await openTestServer();
    const { paths } = (await call(null, "GET", "/openapi.json")).json();
    expect(paths["/v1/deliveries"].post["x-roles"]).toEqual(["admin", "manager", "service"]);
    expect(paths["/v1/analyses"].get.parameters.map(({ name }: { name: string }) => name)).toContain("updated_since");
    expect(paths["/v1/imports"].post.requestBody.content).toHaveProperty("application/octet-stream");
    expect(paths["/suggest"].post.responses).toHaveProperty("4XX");
  });
});
