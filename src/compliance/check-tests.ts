import { type Day, dayNumber } from "../domain/day.js";
import { groupBy } from "../domain/group-by.js";
import type { Findings, QcTest, Requirements } from "./lot.js";
import { readDay } from "./measurement.js";
import { covers, keyOf, testKey } from "./names.js";

export type ReadTest = QcTest & { key: string; day: Day | null; verdict: "pass" | "fail" | null };

const VERDICTS = new Map<string, ReadTest["verdict"]>([
  ...["pass", "passed", "p", "ok", "accepted", "conforms", "ناجح"].map((word) => [word, "pass"] as const),
  ...["fail", "failed", "f", "reject", "rejected", "notok", "راسب"].map((word) => [word, "fail"] as const),
]);

export function readTest(test: QcTest): ReadTest {
  const verdict = VERDICTS.get(keyOf(test.result ?? "")) ?? null;
  return { ...test, key: testKey(test.type), day: readDay(test.date), verdict };
}

export function when(test: ReadTest): string {
  return test.date === null ? "(undated)" : `on ${test.day ?? `"${test.date}"`}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The last one that is dated and not in the future. */
function latest(tests: ReadTest[], today: Day): (ReadTest & { day: Day }) | null {
  let found: (ReadTest & { day: Day }) | null = null;
  for (const test of tests) {
    if (test.day !== null && test.day <= today && test.day >= (found?.day ?? "")) found = { ...test, day: test.day };
  }
  return found;
}

function passes(tests: ReadTest[]): ReadTest[] {
  return tests.filter((test) => test.verdict === "pass");
}

/** Leaves out results that a later Pass has settled, for the kinds of test where it can. */
export function standingTests(tests: ReadTest[], clearable: string[], today: Day, findings: Findings): ReadTest[] {
  const settled = new Set<ReadTest>();
  for (const key of clearable.map(testKey)) {
    const ofKind = tests.filter((test) => test.key === key);
    const pass = latest(passes(ofKind), today);
    if (pass === null) continue;
    const earlier = ofKind.filter((test) => test.day !== null && test.day < pass.day);
    for (const test of earlier) settled.add(test);
    const failure = earlier.findLast((test) => test.verdict === "fail");
    if (failure) findings.on_record.push(`${pass.type} failed ${when(failure)}, and passed a retest ${when(pass)}.`);
  }
  return tests.filter((test) => !settled.has(test));
}

function failureDetail(failures: ReadTest[], all: ReadTest[], today: Day): string | null {
  const failure = latest(failures, today) ?? failures[0];
  if (failure === undefined) return null;
  const others = failures.length > 1 ? ` and ${counted(failures.length - 1, "other time")}` : "";
  const stated = `${failure.type} failed ${when(failure)}${others}`;
  const pass = latest(passes(all), today);
  if (pass === null || failure.day === null) return `${stated}.`;
  if (pass.day < failure.day) return `${stated}, after a Pass ${when(pass)}.`;
  return `${stated}. The Pass ${when(pass)} does not cancel that.`;
}

function doubtAbout(test: ReadTest, today: Day, measured: ReadonlySet<ReadTest>): string | null {
  if (test.date === null) return "has no date, so its age is unknown";
  if (test.day === null) return `has the date "${test.date}", which is not a date written YYYY-MM-DD`;
  if (test.day > today) return `is dated ${test.day}, in the future`;
  if (test.verdict !== null) return null;
  if (test.result !== null) return `of ${test.day} has the result "${test.result}", which is neither Pass nor Fail`;
  return measured.has(test) ? null : `of ${test.day} has neither a Pass or Fail nor a value that could be judged`;
}

/** Failures and doubtful records, whether or not a policy asks for the test. `measured` were judged by their value. */
export function checkResults(tests: ReadTest[], measured: ReadonlySet<ReadTest>, today: Day, findings: Findings): void {
  for (const group of groupBy(tests, (test) => test.key).values()) {
    const subject = group[0]?.type ?? "";
    const failures = group.filter((test) => test.verdict === "fail");
    const failed = failureDetail(failures, group, today);
    if (failed !== null) findings.gaps.push({ kind: "failed_test", subject, detail: failed });

    const doubts = group.flatMap((test) => doubtAbout(test, today, measured) ?? []);
    if (doubts.length === 0) continue;
    const more = doubts.length > 1 ? ` ${counted(doubts.length - 1, "more result")} of it cannot be verified.` : "";
    findings.gaps.push({ kind: "unverifiable_test", subject, detail: `The ${subject} test ${doubts[0]}.${more}` });
  }
}

/** Call it after the results and limits have been checked: only a test with no gap is said to be in order. */
export function checkRequiredTests(tests: ReadTest[], policy: Requirements, today: Day, findings: Findings): void {
  for (const [key, [subject = ""]] of groupBy(policy.mandatory_test_types, testKey)) {
    const candidates = tests.filter((test) => covers(key, test.key));
    if (candidates.length === 0) {
      const detail = `The policy requires a ${subject} test, and none is on record.`;
      findings.gaps.push({ kind: "missing_test", subject, detail });
    }
    const last = latest(candidates, today);
    if (last === null) continue;
    const age = dayNumber(today) - dayNumber(last.day);
    if (age > policy.max_test_age_days) {
      const allowed = counted(policy.max_test_age_days, "day");
      const detail = `The last ${subject} test, ${when(last)}, is ${counted(age, "day")} old; the policy allows ${allowed}.`;
      findings.gaps.push({ kind: "stale_test", subject, detail });
    } else if (last.verdict === "pass" && !findings.gaps.some((gap) => covers(key, testKey(gap.subject)))) {
      const serves = last.key === key ? "" : `, which meets the ${subject} requirement`;
      findings.on_record.push(`${last.type} passed ${when(last)}${serves}.`);
    }
  }
}
