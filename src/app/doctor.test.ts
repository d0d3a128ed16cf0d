import { expect, it } from "vitest";
import { CLOUD, LOCAL, openTestGateway } from "../gateway/testing/open-test-gateway.js";
import { doctor } from "./doctor.js";

it("finds nothing wrong with a fresh installation, and contacts nothing", async () => {
  const { sababu, fake } = await openTestGateway("");
  const checks = await doctor(sababu);
  expect(checks.filter(({ status }) => status === "failed" || status === "warning")).toEqual([]);
  expect(checks.find(({ part }) => part === "models")).toMatchObject({ status: "off" });
  expect(fake.listings + fake.calls.length).toBe(0);
});

it("says which models answer, with no prompt sent and no key shown", async () => {
  const { sababu, fake } = await openTestGateway(`${LOCAL},ollama/absent,${CLOUD}`);
  const checks = await doctor(sababu);
  expect(checks.filter(({ part }) => part.includes("/"))).toMatchObject([
    { part: LOCAL, status: "ok" },
    { status: "failed", detail: expect.stringContaining("ollama pull absent") },
    { part: CLOUD, status: "ok", detail: expect.stringContaining("cloud") },
  ]);
  expect(fake.calls).toEqual([]);
  expect(JSON.stringify(checks)).not.toContain("sk-test");
});
