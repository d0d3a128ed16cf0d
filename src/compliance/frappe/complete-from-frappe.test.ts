import { expect, test } from "vitest";
import { doctor } from "../../app/doctor.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { startFakeFrappe } from "../testing/fake-frappe.js";
import { gapsOf, OWNER } from "../testing/sample-lot.js";

const lot = "LOT-0001";
const clock = { now: () => new Date("2026-03-10T09:00:00Z") };
const SITE = {
  Lot: [{ name: lot, lot_number: "W-17", crop: "Wheat", site: "SITE-1" }],
  QCTest: Array.from({ length: 25 }, (_, index) => ({
    name: `QC-${index}`,
    lot,
    test_type: "Moisture",
    test_date: "2026-03-08",
    result_value: 0,
    pass_fail: index === 24 ? "Fail" : "Pass",
  })),
  Certificate: [{ name: "C-1", lot, cert_type: "FAO GAP", expiry_date: "2026-03-01" }],
  Nonconformance: [
    { name: "NC-1", lot, status: "Closed" },
    { name: "NC-2", lot, status: "Under Review" },
    { name: "NC-3", lot: "LOT-0002", status: "Open" },
  ],
  "Season Policy": [
    { name: "SP-maize", crop: "Maize", mandatory_test_types: "Moisture", modified: "2026-03-01" },
    {
      name: "SP-wheat",
      crop: "Wheat",
      mandatory_test_types: "Moisture,\nMycotoxin",
      max_test_age_days: 0,
      modified: "2026-01-01",
    },
  ],
};
const ALL_GAPS = [
  "failed_test: Moisture",
  "open_nonconformance: NC-2",
  "missing_test: Mycotoxin",
  "expired_certificate: FAO GAP",
];
const byName = { task: "compliance_check", lot } as const;
const fromClient = (findings: object) =>
  ({ task: "compliance-check", record_name: lot, context: JSON.stringify({ lot, crop: "Wheat", findings }) }) as const;

async function connect(changes: Parameters<typeof startFakeFrappe>[0] = {}, env: object = {}, timeout_ms = 60_000) {
  const frappe = await startFakeFrappe({ ...SITE, ...changes });
  const config = { compliance: { passages: 0, frappe: { timeout_ms } } };
  return { frappe, ...(await openTestSababu({ clock, config, env: { ...frappe.env, ...env } })) };
}

test("reads every page, so the 25th test's failure is seen, and sends nothing but GET", async () => {
  const { frappe, lots } = await connect();
  const reply = await lots.suggest({ ...byName, lot: "W-17" }, OWNER);
  expect(gapsOf(reply)).toEqual(ALL_GAPS);
  await lots.decide(reply.id, { decision: "accepted" }, OWNER);
  await lots.createTask(reply.id, {}, OWNER);
  expect(new Set(frappe.requests.map((request) => request.method))).toEqual(new Set(["GET"]));
});

test("the client's findings are not told twice, and another crop's policy is caught", async () => {
  const { lots } = await connect();
  const findings = {
    policy: "SP-wheat",
    missing_or_stale_tests: ["Mycotoxin"],
    open_nonconformance: [{ name: "NC-2" }],
  };
  expect(gapsOf(await lots.suggest(fromClient(findings), OWNER))).toEqual(ALL_GAPS);
  expect(gapsOf(await lots.suggest(fromClient({ policy: "SP-maize" }), OWNER))).toContain("no_policy: Wheat");
});

test.each([
  [403, /QCTest could not be read.*may not read it/],
  [404, /no such DocType/],
  [417, /rejected the query/],
  [302, /HTTP 302/],
])("when tests answer %s they are not checked, and the rest still is", async (status, reason) => {
  const { frappe, lots } = await connect({ QCTest: status });
  const reply = await lots.suggest(byName, OWNER);
  expect(reply.not_checked[0]).toMatch(reason);
  expect(gapsOf(reply)).toEqual(["open_nonconformance: NC-2", "expired_certificate: FAO GAP"]);
  expect(frappe.requests.map((request) => request.url)).not.toContain("/moved");
});

test("a wrong key, an unknown lot and a site that hangs are each named", async () => {
  const wrong = await (await connect({}, { FRAPPE_API_SECRET: "hunter2" })).lots.suggest(byName, OWNER);
  expect(wrong.not_checked[0]).toMatch(/refused the key/);
  expect(JSON.stringify(wrong)).not.toContain("hunter2");
  expect((await (await connect({ Lot: [] })).lots.suggest(byName, OWNER)).not_checked[0]).toMatch(/no lots named/);
  expect((await (await connect({ Lot: "hang" }, {}, 30)).lots.suggest(byName, OWNER)).not_checked[0]).toMatch(
    /in time/,
  );
});

test("doctor names a DocType that the key may not read", async () => {
  const frappeCheck = async (changes = {}) =>
    (await doctor(await connect(changes))).find(({ part }) => part === "frappe");
  expect(await frappeCheck()).toMatchObject({ status: "ok" });
  expect(await frappeCheck({ QCTest: 403 })).toMatchObject({
    status: "failed",
    detail: expect.stringMatching(/^QCTest/),
  });
});

test("a key confined to another site cannot read the lot by claiming that it is its own", async () => {
  const { lots } = await connect();
  await expect(lots.suggest({ ...byName, site: "SITE-2" }, { ...OWNER, site: "SITE-2" })).rejects.toMatchObject({
    code: "key_confined",
  });
});
