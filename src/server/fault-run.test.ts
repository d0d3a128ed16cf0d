import { expect, test } from "vitest";
import { needsVariable } from "../testing/needs.js";
import { faultRun } from "./testing/cluster/fault-run.js";

test("three replicas lose and repeat nothing through one round of faults", { timeout: 400_000 }, async (context) => {
  const run = await faultRun({ mongod: needsVariable(context, "SABABU_TEST_MONGOD", "MongoDB"), rounds: 1 });
  expect(Object.entries(run.wrong).filter(([, count]) => count > 0)).toEqual([]);
  for (const count of [run.acknowledged, run.redelivered, run.diagnoses, run.model_calls, run.audit_entries]) {
    expect(count).toBeGreaterThan(0);
  }
});
