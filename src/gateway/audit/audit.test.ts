import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, it, vi } from "vitest";
import { scratchDir, scratchFile } from "../../testing/scratch.js";
import { CLOUD, lotRequest, openTestGateway } from "../testing/open-test-gateway.js";
import { readKeptHead, verifyExport } from "./export-file.js";

async function logOfFive() {
  const opened = await openTestGateway("");
  await Promise.all([1, 2, 3, 4, 5].map((number) => opened.gateway.record("review", { number, user: "half \ud83d" })));
  const lines: string[] = [];
  for await (const line of opened.gateway.audit.export()) lines.push(line);
  return { ...opened, lines };
}

describe("the chain", () => {
  it("stays whole when two processes write at once, and shares commits", async () => {
    const data = scratchDir();
    const [one, other] = [await openTestGateway("", {}, data), await openTestGateway("", {}, data)];
    const append = vi.spyOn(one.sababu.store.audit, "append");
    await Promise.all(
      Array.from({ length: 1200 }, (_, index) => (index % 2 ? one : other).gateway.record("review", { index })),
    );
    expect(await one.gateway.audit.verify()).toMatchObject({ ok: true, entries: 1200 });
    expect(append).toHaveBeenCalledTimes(2);
  });

  it.each([
    ["UPDATE audit SET body = replace(body, '3', '9') WHERE sequence = 3", 3],
    ["UPDATE audit SET body = 'x' WHERE sequence = 1", 1],
    ["DELETE FROM audit WHERE sequence = 2", 2],
    [
      "UPDATE audit SET sequence = -sequence WHERE sequence IN (2, 3); UPDATE audit SET sequence = 5 + sequence WHERE sequence < 0",
      2,
    ],
    ["DELETE FROM audit WHERE sequence > 3", 4],
  ])("shows %s", async (change, first_bad_entry) => {
    const { gateway, sababu, lines } = await logOfFive();
    const kept = await readKeptHead(scratchFile("export.jsonl", lines.join("")));
    const database = new Database(join(sababu.dataDir, "sababu.sqlite"));
    database.exec(`DROP TRIGGER audit_no_update; DROP TRIGGER audit_no_delete; ${change}`).close();
    expect(await gateway.audit.verify(kept ? [kept] : [])).toMatchObject({ ok: false, first_bad_entry });
  });

  it("shows a log that was written again from the start", async () => {
    const { gateway } = await logOfFive();
    expect(await gateway.audit.verify([{ sequence: 2, hash: "sha256:other" }])).toMatchObject({ first_bad_entry: 2 });
  });

  it("can be checked in an export, without the store", async () => {
    const { lines } = await logOfFive();
    const check = async (changed: string[]) =>
      (await verifyExport(scratchFile("export.jsonl", changed.join("")))).first_bad_entry;
    expect(await check(lines)).toBeNull();
    expect(await check(lines.map((line) => line.replace('"number":4', '"number":7')))).toBe(4);
    expect(
      await check([
        JSON.stringify(
          lines.map((line) => JSON.parse(line)),
          null,
          2,
        ),
      ]),
    ).toBeNull();
    expect(await check(["[\n", lines.map((line) => line.trim()).join(",\n"), "\n]"])).toBeNull();
    expect(await check(lines.toSpliced(2, 1))).toBe(2);
    expect(await check(lines.slice(0, -1))).toBe(5);
    await expect(check(lines.slice(1))).rejects.toMatchObject({ code: "audit_export_invalid" });
  });
});

describe("the views", () => {
  it("join the first decision to its interaction", async () => {
    const { gateway, pass } = await openTestGateway("");
    const { log_hash } = (await gateway.word(lotRequest())).receipt;
    expect(await gateway.audit.interaction(log_hash)).toMatchObject({ name: "AI-00000001", suggestion_accepted: null });
    pass(60);
    await gateway.record("decision", { log_hash, decision: "accepted", user: "inspector" });
    await gateway.record("decision", { log_hash, decision: "dismissed", user: "other" });
    const decided = { suggestion_accepted: true, accepted_by: "inspector", accepted_at: "2026-03-10T09:01:00.000Z" };
    expect(await gateway.audit.interaction("AI-00000001")).toMatchObject(decided);
    await expect(gateway.audit.interaction("2")).rejects.toMatchObject({ code: "interaction_not_found" });
  });

  it("page newest first, and sum usage by local day", async () => {
    const { gateway, fake, pass } = await openTestGateway(CLOUD);
    await gateway.word(lotRequest());
    pass(13 * 3600);
    await gateway.word(lotRequest());
    fake.reply = () => "";
    await gateway.word(lotRequest());

    const first = await gateway.audit.entries({ limit: 2, from: "2026-03-11" });
    const second = await gateway.audit.entries({ limit: 2, from: "2026-03-11", cursor: first.next_cursor ?? "" });
    expect([...first.items, ...second.items].map(({ sequence }) => sequence)).toEqual([4, 3, 2]);
    expect(second.next_cursor).toBeNull();
    expect(await gateway.audit.usage()).toMatchObject([
      { day: "2026-03-10", model: CLOUD, task: "compliance_check", calls: 1, tokens_used: 412, cost_usd: 0.0000672 },
      { day: "2026-03-11", model: CLOUD, calls: 1, failed_calls: 1, tokens_used: 824 },
      { day: "2026-03-11", model: "rules", calls: 1, cost_usd: 0 },
    ]);
  });
});
