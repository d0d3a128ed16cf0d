import type { Day } from "../domain/day.js";

/** As it was given. Whatever cannot be read in it is reported by the check, not refused. */
export type QcTest = {
  type: string;
  result: string | null;
  date: string | null;
  value: number | string | null;
  unit: string | null;
};

export type Certificate = { type: string; expiry: string | null };

export type Requirements = {
  mandatory_test_types: string[];
  mandatory_certificate_types: string[];
  max_test_age_days: number;
};

/** What Frappe's own gate found. */
export type ReportedFindings = {
  policy: string | null;
  missing_or_stale_tests: string[];
  missing_or_expired_certificates: string[];
  expired_certificates: Certificate[];
  open_nonconformances: string[];
};

/** Null is unknown, which is not the same as none. */
export type Lot = {
  name: string;
  site: string | null;
  crop: string | null;
  season: string | null;
  market: string | null;
  intended_use: string | null;
  as_of: Day | null;
  /** A policy that came with the lot. It may turn out to be another crop's. */
  policy: (Omit<Requirements, "max_test_age_days"> & { crop: string | null; max_test_age_days: number | null }) | null;
  qc_tests: QcTest[] | null;
  certificates: Certificate[] | null;
  open_nonconformances: { count: number; names: string[] } | null;
  reported: ReportedFindings | null;
  notes: string | null;
  /** What could not be read on the way here. */
  unread: string[];
};

export type GapKind =
  | "over_limit"
  | "failed_test"
  | "missing_test"
  | "stale_test"
  | "unverifiable_test"
  | "missing_certificate"
  | "expired_certificate"
  | "open_nonconformance"
  | "no_policy";

export type Gap = { kind: GapKind; subject: string; detail: string };

export type Findings = {
  gaps: Gap[];
  not_checked: string[];
  /** What was looked at and found in order, as sentences. */
  on_record: string[];
};

export function blankLot(name: string): Lot {
  return {
    name,
    site: null,
    crop: null,
    season: null,
    market: null,
    intended_use: null,
    as_of: null,
    policy: null,
    qc_tests: null,
    certificates: null,
    open_nonconformances: null,
    reported: null,
    notes: null,
    unread: [],
  };
}
