import type { ComplianceSettings } from "../config/compliance-settings.js";
import type { Day } from "../domain/day.js";
import { groupBy } from "../domain/group-by.js";
import { checkLimits } from "./check-limits.js";
import { checkRequiredTests, checkResults, counted, readTest, standingTests } from "./check-tests.js";
import type { Certificate, Findings, Gap, GapKind, Lot, ReportedFindings, Requirements } from "./lot.js";
import { readDay } from "./measurement.js";
import { certificateKey, cropKey, testKey } from "./names.js";
import { policyFor, type Rulebook } from "./standards.js";

const GRAVEST_FIRST: GapKind[] = [
  "over_limit",
  "failed_test",
  "open_nonconformance",
  "no_policy",
  "missing_test",
  "stale_test",
  "missing_certificate",
  "expired_certificate",
  "unverifiable_test",
];
const NAMES_SHOWN = 10;

function choosePolicy(lot: Lot, rules: Rulebook, maxAge: number, findings: Findings): Requirements | null {
  const subject = [lot.crop, lot.season].filter(Boolean).join(", ") || lot.name;
  const lacking = (detail: string): void => void findings.gaps.push({ kind: "no_policy", subject, detail });
  const own = lot.policy;
  if (own?.crop && lot.crop && cropKey(own.crop) !== cropKey(lot.crop)) {
    lacking(`The lot's policy is for ${own.crop}, not ${lot.crop}.`);
  } else if (own) {
    return { ...own, max_test_age_days: own.max_test_age_days ?? maxAge };
  } else if (lot.reported?.policy === null) {
    lacking(`Frappe has no season policy for ${subject}, which blocks dispatch.`);
  }
  const policy = policyFor(lot, rules.policies);
  if (policy?.example) {
    findings.on_record.push(`The policy applied is the example for ${subject}; replace it with your own.`);
  }
  if (policy === null && findings.gaps.length === 0 && !lot.reported) {
    const why = lot.crop === null ? "No crop was given, so no policy fits" : `No policy is on file for ${subject}`;
    lacking(`${why}, and what the lot must have is unknown.`);
  } else if (policy === null && lot.reported?.policy) {
    findings.not_checked.push(`Policy ${lot.reported.policy}: its terms were not seen, only Frappe's findings.`);
  }
  return policy;
}

function checkCertificates(certificates: Certificate[], required: string[], today: Day, findings: Findings): void {
  const held = groupBy(certificates, (certificate) => certificateKey(certificate.type));
  for (const [key, [subject = ""]] of groupBy(required, certificateKey)) {
    if (held.has(key)) continue;
    const detail = `The policy requires a ${subject} certificate, and none is on record.`;
    findings.gaps.push({ kind: "missing_certificate", subject, detail });
  }
  for (const group of held.values()) {
    const subject = group[0]?.type ?? "";
    const expiries = group.flatMap((certificate) => readDay(certificate.expiry) ?? []).sort();
    const last = expiries.at(-1);
    if (last !== undefined && last >= today) {
      findings.on_record.push(`The ${subject} certificate is valid until ${last}.`);
      continue;
    }
    if (last !== undefined) {
      const detail = `The ${subject} certificate expired on ${last}.`;
      findings.gaps.push({ kind: "expired_certificate", subject, detail });
    }
    if (expiries.length < group.length) {
      findings.not_checked.push(`${subject} certificate: it has no expiry date written YYYY-MM-DD.`);
    }
  }
}

function checkNonconformances(lot: Lot, findings: Findings): void {
  const known = lot.open_nonconformances;
  if (known === null && lot.reported === null) {
    findings.not_checked.push("Nonconformances: whether any is open was not given.");
    return;
  }
  const names = [...new Set([...(known?.names ?? []), ...(lot.reported?.open_nonconformances ?? [])])];
  const count = Math.max(known?.count ?? 0, names.length);
  if (count === 0) {
    findings.on_record.push("No nonconformance is open.");
    return;
  }
  const listed = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  const detail = `The lot has ${counted(count, "open nonconformance")}${listed && `: ${listed}`}.`;
  findings.gaps.push({ kind: "open_nonconformance", subject: listed || "Nonconformance", detail });
}

/** Frappe's findings, but for those that the check has already put more exactly. */
function addReported(reported: ReportedFindings, gaps: Gap[]): void {
  const add = (gap: Gap, alike: GapKind[], key: (name: string) => string): void => {
    if (!gaps.some((each) => alike.includes(each.kind) && key(each.subject) === key(gap.subject))) gaps.push(gap);
  };
  for (const subject of reported.missing_or_stale_tests) {
    const detail = `Frappe reports that the ${subject} test is missing or stale.`;
    add({ kind: "missing_test", subject, detail }, ["missing_test", "stale_test"], testKey);
  }
  for (const { type: subject, expiry } of reported.expired_certificates) {
    const detail = `Frappe reports that the ${subject} certificate expired${expiry ? ` on ${expiry}` : ""}.`;
    add({ kind: "expired_certificate", subject, detail }, ["expired_certificate"], certificateKey);
  }
  for (const subject of reported.missing_or_expired_certificates) {
    const detail = `Frappe reports that the ${subject} certificate is missing or expired.`;
    add(
      { kind: "missing_certificate", subject, detail },
      ["missing_certificate", "expired_certificate"],
      certificateKey,
    );
  }
}

/** What a lot lacks on a day. A plain function of its arguments: no model has any part in it. */
export function checkLot(lot: Lot, rules: Rulebook, settings: ComplianceSettings, today: Day): Findings {
  const findings: Findings = { gaps: [], not_checked: [...lot.unread], on_record: [] };
  const policy = choosePolicy(lot, rules, settings.max_test_age_days, findings);

  if (policy && policy.mandatory_test_types.length + policy.mandatory_certificate_types.length === 0) {
    findings.not_checked.push("Policy: it lists no `mandatory_test_types` and no `mandatory_certificate_types`.");
  }

  if (lot.qc_tests === null) {
    findings.not_checked.push("Tests: their results were not given, so failures, dates and limits were not checked.");
  } else {
    const units = new Map(Object.entries(settings.default_units).map(([test, unit]) => [testKey(test), unit]));
    const read = lot.qc_tests
      .map(readTest)
      .map((test) => ({ ...test, unit: test.unit ?? units.get(test.key) ?? null }));
    const tests = standingTests(read, settings.cleared_by_retest, today, findings);
    const sold = {
      ...lot,
      market: lot.market ?? settings.market,
      intended_use: lot.intended_use ?? settings.intended_use,
    };
    checkResults(tests, checkLimits(sold, tests, rules.limits, findings), today, findings);
    if (policy) checkRequiredTests(tests, policy, today, findings);
  }

  const required = policy?.mandatory_certificate_types ?? [];
  if (lot.certificates !== null) checkCertificates(lot.certificates, required, today, findings);
  else if (lot.reported === null && required.length > 0)
    findings.not_checked.push("Certificates: whether the lot has any was not given.");

  checkNonconformances(lot, findings);
  if (lot.reported) addReported(lot.reported, findings.gaps);
  findings.gaps.sort((a, b) => GRAVEST_FIRST.indexOf(a.kind) - GRAVEST_FIRST.indexOf(b.kind));
  return findings;
}
