import { existsSync } from "node:fs";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, it, vi } from "vitest";
import { SababuError } from "../../domain/sababu-error.js";
import { delivery, testClock } from "../testing/fixtures.js";
import { openTestServer } from "../testing/open-test-server.js";
import { uploadQuery, withUpload } from "../upload.js";

const JSON_TYPE = "application/json";

describe("a bad request", () => {
  it("is told its cause in a problem document", async () => {
    const { api, tokens } = await openTestServer();
    const cases: [string, string | Buffer, number, string][] = [
      [JSON_TYPE, `"${"x".repeat(5_000_000)}"`, 413, "body_too_large"],
      [JSON_TYPE, "[".repeat(5000) + "]".repeat(5000), 400, "body_too_deep"],
      [JSON_TYPE, '{"farmer_id": ', 400, "body_malformed"],
      [JSON_TYPE, '{"__proto__": {"role": "admin"}}', 400, "body_malformed"],
      [JSON_TYPE, Buffer.from([0x22, 0xff, 0x22]), 400, "body_malformed"],
      [JSON_TYPE, "", 400, "request_invalid"],
      [JSON_TYPE, JSON.stringify(Array(10_001).fill({})), 413, "too_many_records"],
      [JSON_TYPE, JSON.stringify(delivery({ primary_percentage: 140 })), 400, "record_invalid"],
      ["text/csv", "farmer_id\n1", 415, "media_type_unsupported"],
    ];
    for (const [type, payload, status, code] of cases) {
      const headers = { authorization: `Bearer ${tokens.service}`, "content-type": type };
      const reply = await api.inject({ method: "POST", url: "/v1/deliveries", headers, payload });
      expect(reply.json()).toMatchObject({ status, code, type: `urn:sababu:error:${code}` });
      expect([reply.statusCode, reply.headers["content-type"]]).toEqual([
        status,
        expect.stringContaining("problem+json"),
      ]);
    }
  });

  it("is not too deep for brackets that are only text", async () => {
    const { call } = await openTestServer();
    const notes = `\\"${"[{".repeat(100)}`;
    expect((await call("service", "POST", "/v1/deliveries", delivery({ notes }))).statusCode).toBe(202);
  });

  it("names the parameter, so that a misspelt filter never passes for none", async () => {
    const { call } = await openTestServer();
    for (const [query, named] of [
      ["limit=1001", "limit"],
      ["from=2026-02-30", "from"],
      ["farmer=F1", "farmer"],
      ["cursor=nonsense", "cursor"],
    ]) {
      const reply = await call("auditor", "GET", `/v1/analyses?${query}`);
      expect(reply.json()).toMatchObject({ status: 400, detail: expect.stringContaining(named ?? "") });
    }
  });
});

describe("the rate limit", () => {
  it("slows one caller, says for how long, and spares the others", async () => {
    const clock = testClock();
    const limits = { requests_per_second: 1, request_burst: 2, refusal_burst: 1 };
    const { call } = await openTestServer({ clock, config: { service: { limits } } });
    const statuses = async (...callers: string[]): Promise<number[]> => {
      const seen: number[] = [];
      for (const who of callers) seen.push((await call(who, "GET", "/v1/me")).statusCode);
      return seen;
    };
    expect(await statuses("service", "service", "service", "guess", "guess", "manager")).toEqual([
      200, 200, 429, 401, 429, 200,
    ]);
    expect((await call("service", "GET", "/v1/me")).headers["retry-after"]).toBe("1");
    clock.advance(1);
    expect(await statuses("service", "service")).toEqual([200, 429]);
  });
});

describe("a failure", () => {
  it("shows its message to neither the caller nor the log", async () => {
    const { sababu, call, logs } = await openTestServer();
    vi.spyOn(sababu.store.analyses, "list").mockRejectedValue(new Error("no row for Wanjiku\n    at 0712345678"));
    const reply = await call("auditor", "GET", "/v1/analyses?query=Wanjiku");
    expect(reply.json()).toMatchObject({ status: 500, code: "internal_error" });
    expect(logs.map((line) => JSON.parse(line))).toMatchObject([{ level: "error", route: "/v1/analyses" }]);
    expect(reply.body + logs.join()).not.toMatch(/Wanjiku|0712345678/);
  });

  it("of the store is a 503, and the process is still live", async () => {
    const { sababu, call } = await openTestServer();
    const away = new SababuError("store_unavailable", "The store is away.", { kind: "unavailable" });
    vi.spyOn(sababu.store, "ping").mockRejectedValue(away);
    vi.spyOn(sababu.store.analyses, "list").mockRejectedValue(away);
    expect((await call("auditor", "GET", "/v1/analyses")).statusCode).toBe(503);
    expect((await call(null, "GET", "/health")).statusCode).toBe(503);
    expect((await call(null, "GET", "/health?probe=live")).statusCode).toBe(200);
  });
});

describe("an upload", () => {
  it("lands under a safe name, is removed afterwards, and is cut off at the limit", async () => {
    const { api, call, tokens } = await openTestServer({ config: { service: { limits: { upload_bytes: 10 } } } });
    const options = { config: { roles: [], upload: true }, schema: { querystring: uploadQuery } };
    api.post("/v1/echo", options, (request) => withUpload(request, async (upload) => upload));
    const { path, bytes } = (await call("admin", "POST", "/v1/echo?name=..%2F..%5Cleaf.json", { a: 1 })).json();
    expect([basename(path), bytes, existsSync(path)]).toEqual(["leaf.json", 7, false]);
    const headers = { authorization: `Bearer ${tokens.admin}`, "transfer-encoding": "chunked" };
    const payload = Readable.from([Buffer.alloc(8), Buffer.alloc(8)]);
    const streamed = await api.inject({ method: "POST", url: "/v1/echo?name=a.csv", headers, payload });
    expect(streamed.json()).toMatchObject({ status: 413, code: "upload_too_large" });
  });
});
