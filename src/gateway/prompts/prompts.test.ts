import { dirname } from "node:path";
import { expect, it, vi } from "vitest";
import { contentPath } from "../../config/content-path.js";
import { scratchFile } from "../../testing/scratch.js";
import { Redaction } from "../redaction/redaction.js";
import { CLOUD, lotRequest, openTestGateway } from "../testing/open-test-gateway.js";
import { checkPromptFolder, promptReader } from "./prompt-file.js";

it("ships prompts that list no field of a person, and vet people's own words as text", () => {
  const fields = checkPromptFolder(contentPath("prompts")).flatMap((task) =>
    Object.entries(promptReader(null)(task).fields),
  );
  expect(fields.length).toBeGreaterThan(50);
  expect(fields.filter(([path]) => /farmer|customer|phone|price/.test(path))).toEqual([]);
  expect(fields.filter(([path, vetting]) => /notes|words/.test(path) && vetting !== "text")).toEqual([]);
});

it("uses a factory's own prompt and allow-list, and logs its version", async () => {
  const own = "---\r\nversion: mill-2\r\nfields: { crop: label }\r\nquestion: What next?\r\n---\r\nBe brief.\r\n";
  const prompts_dir = dirname(scratchFile("compliance_check.md", own));
  const { gateway, fake, log } = await openTestGateway(CLOUD, { prompts_dir });
  await gateway.word(lotRequest());
  expect(fake.calls[0]?.text).toMatch(/Be brief.*Wheat.*What next/);
  expect(fake.calls[0]?.text).not.toContain("LOT-2026-001");
  expect(await log()).toMatchObject([{ prompt_version: "mill-2" }]);
});

it("refuses a prompt in which the last check finds what the redactor missed", async ({ onTestFinished }) => {
  const { gateway, fake } = await openTestGateway(CLOUD);
  const blind = vi.spyOn(Redaction.prototype, "text").mockImplementation((text) => text);
  onTestFinished(() => blind.mockRestore());
  const { receipt } = await gateway.word(lotRequest({ notes: "call 0712345678" }));
  expect(receipt).toMatchObject({
    redaction_applied: false,
    fallback_reason: expect.stringContaining("a phone number"),
  });
  expect(fake.calls).toEqual([]);
});
