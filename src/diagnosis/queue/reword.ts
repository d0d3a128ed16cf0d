import { crc32 } from "node:zlib";
import type { Finding } from "../../domain/analysis.js";
import type { Wording } from "../../ports/ledger.js";
import type { Verdict } from "../reasoning.js";

const findingsOf = ({ diagnosis, secondary_diagnoses }: Wording): Finding[] =>
  diagnosis ? [diagnosis, ...secondary_diagnoses] : [];

/** Changes whenever any sentence of a verdict does. */
export function wordingDigest(verdict: Verdict): string {
  let said = verdict.evidence_summary;
  for (const { details, evidence } of findingsOf(verdict)) {
    said += details;
    for (const { text } of evidence) said += text;
  }
  return crc32(said).toString(36);
}

/** A stored verdict that still stands, with the evidence as it is now. A lesser finding that has lost its own is dropped. */
export function reworded(stored: Wording, now: Verdict): Wording {
  const current = findingsOf(now);
  const renewed = (finding: Finding): Finding | null => {
    const byModel = finding.reasoned_by !== "evidence";
    const fresh = current.find(
      ({ category, condition }) => category === finding.category && (byModel || condition === finding.condition),
    );
    if (!fresh) return null;
    const details = fresh.condition === finding.condition ? fresh.details : finding.details;
    // What a model said of the old evidence may be false of the new.
    return { ...finding, details, evidence: fresh.evidence, ...(finding.model_prose && { model_prose: null }) };
  };
  const { diagnosis } = stored;
  return {
    diagnosis: diagnosis && (renewed(diagnosis) ?? { ...diagnosis, evidence: [] }),
    secondary_diagnoses: stored.secondary_diagnoses.flatMap((finding) => renewed(finding) ?? []),
    evidence_summary: Boolean(diagnosis) === Boolean(now.diagnosis) ? now.evidence_summary : stored.evidence_summary,
  };
}
