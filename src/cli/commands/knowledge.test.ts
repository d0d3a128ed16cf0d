import { expect, test } from "vitest";
import { runCli } from "../../testing/run-cli.js";
import { scratchDir, scratchFile } from "../../testing/scratch.js";

test("adds what it can, names what it cannot, and finds it again", async () => {
  const cwd = scratchDir();
  const files = [
    scratchFile("termites.md", "# Termites\nThey hollow out the heartwood."),
    scratchFile("blank.txt", ""),
  ];
  const added = await runCli(["knowledge", "add", ...files, "--domain", "pests"], { cwd });
  expect(added).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("termites"),
    stderr: expect.stringContaining("blank.txt is empty"),
  });
  const found = await runCli(["knowledge", "search", "hollow heartwood", "--limit", "1", "--format", "json"], { cwd });
  expect(JSON.parse(found.stdout)).toMatchObject([
    {
      document_id: "termites",
      title: "Termites",
      domain: "pests",
      score: expect.any(Number),
      text: "They hollow out the heartwood.",
    },
  ]);
});
