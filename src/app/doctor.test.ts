import { dirname } from "node:path";
import { expect, it } from "vitest";
import { CLOUD, LOCAL, openTestGateway } from "../gateway/testing/open-test-gateway.js";
import { scratchFile } from "../testing/scratch.js";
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

it("names a prompt of the factory's own that cannot be used", async () => {
  const prompts_dir = dirname(scratchFile("triage.md", "---\nversion: 2\n---\nSort them."));
  const { sababu } = await openTestGateway("", { prompts_dir });
  expect((await doctor(sababu)).find(({ part }) => part === "prompts")).toMatchObject({
    status: "failed",
    detail: expect.stringMatching(/triage\.md.*fields/s),
  });
});
