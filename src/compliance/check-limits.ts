import { groupBy } from "../domain/group-by.js";
import { type ReadTest, when } from "./check-tests.js";
import type { Findings, Lot } from "./lot.js";
import { inPartsPerBillion, type Measurement, readMeasurement } from "./measurement.js";
import { covers, cropKey, marketKey, testKey, useKey } from "./names.js";
import type { Limit } from "./standards.js";

/** The limits that an analyte may be held to. There are several, and it is not `certain`, while the use is unknown. */
type Applicable = { key: string; analyte: string; limits: Limit[]; certain: boolean };

// Grain that is still to be sorted is also unprocessed.
const BROADER_USE = new Map([["tobesorted", "unprocessed"]]);

function applicable(key: string, limits: Limit[], use: string | null): Applicable {
  const analyte = limits[0]?.analyte ?? key;
  const uses = use === null ? [null] : use === "feed" ? [use] : [use, BROADER_USE.get(use), null];
  for (const wanted of uses) {
    const limit = limits.find((each) => (each.intended_use === null ? null : useKey(each.intended_use)) === wanted);
    if (limit) return { key, analyte, limits: [limit], certain: true };
  }
  return { key, analyte, limits: use === "feed" ? [] : limits, certain: false };
}

function limitsFor(lot: Lot, all: Limit[], findings: Findings): Applicable[] {
  if (lot.market === null || lot.crop === null) {
    findings.not_checked.push(`Limits: no ${lot.market === null ? "market" : "crop"} was given.`);
    return [];
  }
  const [market, crop] = [marketKey(lot.market), cropKey(lot.crop)];
  const own = all.filter((limit) => marketKey(limit.market) === market && limit.crops.some((c) => cropKey(c) === crop));
  if (own.length === 0)
    findings.not_checked.push(`Limits: none is on file for ${lot.crop} in the ${lot.market} market.`);
  const use = lot.intended_use === null ? null : useKey(lot.intended_use);
  return [...groupBy(own, (limit) => testKey(limit.analyte))].map(([key, limits]) => applicable(key, limits, use));
}

const ONE_PERCENT = inPartsPerBillion(1, "%");
const ceiling = (limit: Limit): number => inPartsPerBillion(limit.max, limit.unit);
const stated = (limit: Limit): string => `the ${limit.market} limit of ${limit.max} ${limit.unit} (${limit.source})`;

/** Judges the values of one kind of test, and gives those that it could judge. */
function judge(tests: ReadTest[], candidates: Applicable[], findings: Findings): ReadTest[] {
  const limits = candidates.flatMap((each) => each.limits).sort((a, b) => ceiling(a) - ceiling(b));
  const [strictest, mildest, subject] = [limits[0], limits.at(-1), tests[0]?.type];
  if (!strictest || !mildest || subject === undefined) return [];

  const read: { test: ReadTest; found: Measurement }[] = [];
  let doubt: string | null = null;
  for (const test of tests) {
    const found = readMeasurement(test.value ?? "", test.unit, strictest.unit);
    if (typeof found === "string") doubt ??= `${subject} ${when(test)} cannot be held against a limit: ${found}.`;
    else if (test.key === "moisture" && found.most < ONE_PERCENT) {
      doubt ??= `${subject} was ${found.text} ${when(test)}, and no grain is so dry: it may be a fraction.`;
    } else read.push({ test, found });
  }
  const worst = read.toSorted((a, b) => b.found.least - a.found.least)[0];
  const unclear = read.find(({ found }) => found.most > ceiling(strictest));
  if (worst && worst.found.least > ceiling(mildest)) {
    const marked = worst.test.verdict === "pass" ? ", though it is marked Pass" : "";
    const detail = `${subject} was ${worst.found.text} ${when(worst.test)}, over ${stated(mildest)}${marked}.`;
    findings.gaps.push({ kind: "over_limit", subject, detail });
  } else if (unclear) {
    const why = candidates.length > 1 ? "the test does not say which toxin it measured" : "that may or may not be over";
    const limit = `${strictest.analyte} has ${stated(strictest)}`;
    doubt ??= `${subject} was ${unclear.found.text} ${when(unclear.test)}. ${limit}, and ${why}.`;
  } else if (worst && doubt === null && candidates.length === 1 && candidates[0]?.certain) {
    findings.on_record.push(`${subject} was ${worst.found.text} ${when(worst.test)}, within ${stated(strictest)}.`);
  }
  if (doubt !== null) findings.gaps.push({ kind: "unverifiable_test", subject, detail: doubt });
  return read.map(({ test }) => test);
}

/** Holds measured values against the limits of the lot's crop and market. Gives the tests that it could judge. */
export function checkLimits(lot: Lot, tests: ReadTest[], all: Limit[], findings: Findings): Set<ReadTest> {
  const analytes = limitsFor(lot, all, findings);
  const withValues = tests.filter((test) => test.value !== null);
  const valued = groupBy(withValues, (test) => test.key);
  const judged = [...valued].flatMap(([key, group]) => {
    const named = analytes.filter((each) => each.key === key);
    const candidates = named.length > 0 ? named : analytes.filter((each) => covers(key, each.key));
    // Where there are no limits at all, that has been said already.
    if (candidates.length === 0 && analytes.length > 0 && covers("mycotoxin", key)) {
      findings.not_checked.push(`${group[0]?.type}: no limit is on file for ${lot.crop} in the ${lot.market} market.`);
    }
    return judge(group, candidates, findings);
  });
  for (const { key, analyte, certain } of analytes) {
    if (!valued.has(key)) {
      findings.not_checked.push(`${analyte}: it has a limit in the ${lot.market} market, but no measured value.`);
    } else if (!certain) {
      const use = lot.intended_use === null ? "none was given" : `none is on file for "${lot.intended_use}"`;
      findings.not_checked.push(`${analyte}: its limit depends on the intended use, and ${use}.`);
    }
  }
  return new Set(judged);
}
