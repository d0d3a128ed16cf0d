import { expect, test } from "vitest";
import { openTestServer } from "../testing/open-test-server.js";

const DOCUMENTS = "/v1/knowledge/documents";
const UPLOAD = `${DOCUMENTS}?name=Our%20termites.md&domain=pests`;
const DOCUMENT = `${DOCUMENTS}/Our%20termites`;

test("an agronomist uploads, revises, rolls back and removes a document", async () => {
  const { call } = await openTestServer();
  const upload = async (text: string) => (await call("agronomist", "POST", UPLOAD, Buffer.from(text))).statusCode;
  const found = async () =>
    (await call("manager", "GET", "/v1/knowledge/search?query=termites&domain=pests")).json().items;
  expect([
    await upload("Termites tunnel."),
    await upload("Termites tunnel."),
    await upload("Termites swarm."),
    await upload(" "),
  ]).toEqual([201, 200, 201, 400]);
  expect(await found()).toMatchObject([{ version: 2, text: "Termites swarm." }]);
  expect((await call("manager", "GET", DOCUMENT)).json().history).toMatchObject([
    { version: 1, added_by: "test agronomist" },
    { version: 2 },
  ]);
  expect((await call("agronomist", "POST", `${DOCUMENT}/rollback`)).json()).toMatchObject({ version: 1 });
  expect((await call("manager", "GET", `${DOCUMENTS}?domain=pests`)).json().items).toMatchObject([
    { version: 1, versions: 2 },
  ]);
  expect((await call("agronomist", "DELETE", DOCUMENT)).statusCode).toBe(204);
  expect(await found()).toEqual([]);
  expect((await call("manager", "GET", `${DOCUMENTS}/absent`)).statusCode).toBe(404);
});

test("neither a manager nor one factory's agronomist may change the shared library", async () => {
  const { call, confined } = await openTestServer();
  for (const who of ["manager", await confined("agronomist", { factory_id: "one" })]) {
    expect((await call(who, "POST", UPLOAD, Buffer.from("Text."))).statusCode).toBe(403);
    expect((await call(who, "DELETE", `${DOCUMENTS}/starter-thrips`)).statusCode).toBe(403);
  }
});
