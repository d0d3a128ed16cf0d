import { expect, it } from "vitest";
import { lotRequest } from "../../gateway/testing/open-test-gateway.js";
import { openTestServer } from "../testing/open-test-server.js";

it("serves the log, and shows a confined key only its own site", async () => {
  const { sababu, api, call } = await openTestServer();
  const about = (site: string) =>
    sababu.gateway.word({ ...lotRequest(), record: { type: "Lot", name: `L-${site}`, site } });
  const [{ receipt }] = [await about("north"), await about("south")];
  const read = async (path: string) => (await call("auditor", "GET", `/v1/audit${path}`)).json();

  expect((await read("?kind=interaction&record_name=L-north")).items).toMatchObject([{ hash: receipt.log_hash }]);
  expect(await read(`/interactions/${receipt.log_hash}`)).toMatchObject({
    record_name: "L-north",
    model_used: "rules",
  });
  expect(await read("/verify")).toMatchObject({ ok: true });
  expect(await read(`/verify?head=999:${receipt.log_hash}`)).toMatchObject({ ok: false });
  expect(await read("/usage")).toMatchObject({ items: [{ calls: 2 }], budget: { cost_usd: 0 } });
  expect(await read("?cursor=x")).toMatchObject({ code: "cursor_invalid" });
  expect((await call("auditor", "GET", "/v1/audit/export")).body).toContain(receipt.log_hash);

  const { token } = await api.access.keys.create({ role: "auditor", name: "south", site: "south" });
  const confined = (path: string) =>
    api.inject({ url: `/v1/audit${path}`, headers: { authorization: `Bearer ${token}` } });
  expect((await confined("/interactions")).json().items).toMatchObject([{ record_name: "L-south" }]);
  expect((await confined(`/interactions/${receipt.log_hash}`)).statusCode).toBe(404);
  expect((await confined("/export")).statusCode).toBe(403);
});
