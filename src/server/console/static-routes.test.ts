import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { openTestServer } from "../testing/open-test-server.js";

describe("the console's files", () => {
  it("serves the page at any of its addresses, under a strict policy", async () => {
    const { api } = await openTestServer();
    expect((await api.inject("/")).headers.location).toBe("/console/");
    const page = await api.inject("/console/farmers/WM.4521");
    expect(page.body).toContain("<title>Sababu</title>");
    expect(page.headers["cache-control"]).toBe("no-cache");
    expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(page.headers["content-security-policy"]).not.toMatch(/unsafe|https?:|data:|\*/);
  });

  it("sends the script compressed as the browser asks, in under 250 KB, to be kept for good", async () => {
    const { api } = await openTestServer();
    const scripts = (await api.inject("/console/")).body.match(/\/console\/assets\/[\w-]+\.js/g) ?? [];
    expect(scripts).toHaveLength(1);
    const get = (accepted: string) => api.inject({ url: scripts[0], headers: { "accept-encoding": accepted } });
    const [plain, gzip, brotli] = [await get("identity"), await get("gzip, br;q=0"), await get("gzip, br")];
    expect(gunzipSync(gzip.rawPayload).equals(plain.rawPayload)).toBe(true);
    expect(brotliDecompressSync(brotli.rawPayload).equals(plain.rawPayload)).toBe(true);
    expect(gzip.rawPayload.length).toBeLessThan(250_000);
    expect(gzip.headers["cache-control"]).toContain("immutable");
  });

  it("serves nothing from outside its folder", async () => {
    const { api } = await openTestServer();
    expect((await api.inject("/console/assets/absent.js")).statusCode).toBe(404);
    expect((await api.inject("/console/..%2Findex.js")).body).toContain("<title>Sababu</title>");
  });

  it("compresses what a page reads from any route", async () => {
    const { api, tokens } = await openTestServer();
    const headers = { authorization: `Bearer ${tokens.manager}`, "accept-encoding": "gzip", "x-sababu-console": "1" };
    const reply = await api.inject({ url: "/v1/limits", headers });
    expect(JSON.parse(gunzipSync(reply.rawPayload).toString()).items.length).toBeGreaterThan(0);
  });
});
