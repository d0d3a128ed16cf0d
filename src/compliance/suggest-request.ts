import { z } from "zod";
import { checked } from "../domain/checked.js";
import { isObject, type Json } from "../domain/json.js";
import { SababuError } from "../domain/sababu-error.js";
import { blankLot, type Lot } from "./lot.js";
import { readDay } from "./measurement.js";
import type { LotTask } from "./suggestion.js";

const TASK_OF_NAME = {
  compliance_check: "compliance_check",
  capa_draft: "capa_draft",
  evidence_narrative: "evidence_narrative",
  "compliance-check": "compliance_check",
  "capa-draft": "capa_draft",
  "evidence-summary": "evidence_narrative",
} as const satisfies Record<string, LotTask>;

const MAX_ROWS = 5000;
const oneLine = (value: string | number): string =>
  String(value)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
const written = z.union([z.string().max(200), z.number()], "must be text of at most 200 characters");
const name = written.transform(oneLine).pipe(z.string().min(1, "must not be blank"));
/** Absent, null and blank all mean unknown. */
const optional = written.nullish().transform((value) => oneLine(value ?? "") || null);
/** Frappe keeps a list as one text, split on commas or new lines. */
const names = z
  .preprocess(
    (value) => (typeof value === "string" ? value.split(/[,\n]/).filter((each) => each.trim() !== "") : value),
    z.array(name).max(100).nullish(),
  )
  .transform((list) => list ?? []);
const count = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : (value ?? null)),
  z.int("must be a whole number").min(0).nullable(),
);
const rows = <T>(row: z.ZodType<T>) => z.array(row).max(MAX_ROWS).nullish();

const test = z
  .object({
    type: optional,
    test_type: optional,
    result: optional,
    pass_fail: optional,
    date: optional,
    test_date: optional,
    value: optional,
    result_value: optional,
    unit: optional,
  })
  .transform((row) => ({
    type: row.type ?? row.test_type ?? "Unnamed",
    result: row.result ?? row.pass_fail,
    date: row.date ?? row.test_date,
    // Frappe stores 0 in a number field that was left empty.
    value: row.value ?? (row.result_value === "0" ? null : row.result_value),
    unit: row.unit,
  }));

const certificate = z
  .object({ type: optional, cert_type: optional, name: optional, expiry: optional, expiry_date: optional })
  .transform((row) => ({
    type: row.type ?? row.cert_type ?? row.name ?? "Unnamed",
    expiry: row.expiry ?? row.expiry_date,
  }));

const policy = z.object({
  crop: optional,
  mandatory_test_types: names,
  mandatory_certificate_types: names,
  max_test_age_days: count,
});

const findings = z
  .object({
    policy: z.preprocess(
      (value) => (isObject(value) ? (value.name ?? (Object.keys(value).length > 0 ? "(unnamed)" : null)) : value),
      optional,
    ),
    missing_or_stale_tests: names,
    missing_or_expired_required_certificates: names,
    expired_certificates: rows(certificate),
    open_nonconformance: rows(z.object({ name })),
  })
  .transform((found) => ({
    policy: found.policy,
    missing_or_stale_tests: found.missing_or_stale_tests,
    missing_or_expired_certificates: found.missing_or_expired_required_certificates,
    expired_certificates: found.expired_certificates ?? [],
    open_nonconformances: (found.open_nonconformance ?? []).map((each) => each.name),
  }));

export const lotContextSchema = z.object({
  lot: optional,
  site: optional,
  crop: optional,
  season: optional,
  market: optional,
  intended_use: optional,
  as_of: optional.refine((day) => day === null || readDay(day) !== null, "must be a date written YYYY-MM-DD"),
  // An empty policy is none, not one that asks for nothing.
  policy: z.preprocess(
    (value) => (value === "" || (isObject(value) && Object.keys(value).length === 0) ? null : value),
    policy.nullish(),
  ),
  qc_tests: rows(test),
  certificates: rows(certificate),
  open_nc_count: count,
  notes: z.string().nullish(),
  findings: findings.nullish(),
});

const label = z.string().trim().max(200).nullish();

export const suggestRequestSchema = z.looseObject({
  task: z.enum(
    Object.keys(TASK_OF_NAME) as (keyof typeof TASK_OF_NAME)[],
    "is an unknown task; use compliance_check, capa_draft or evidence_narrative",
  ),
  lot: z.union([label, z.int().transform(String)], "must be text of at most 200 characters"),
  record_type: label,
  record_name: label,
  site: label,
  user: label,
  message: z.string().nullish(),
  max_tokens: z.int().positive().nullish(),
  context: z
    .union([z.record(z.string(), z.unknown()), z.string()], "must be an object, or a string that holds one as JSON")
    .nullish()
    .describe("crop, season, market, intended_use, as_of, policy, qc_tests, certificates, open_nc_count, notes"),
});

export type SuggestRequest = z.input<typeof suggestRequestSchema>;

/** A request in either dialect, once read. */
export type Question = {
  task: LotTask;
  lot: Lot;
  record: { type: string; name: string };
  user: string | null;
  max_tokens: number | null;
  /** The context as it came, so that the gateway learns which names to remove. */
  source: Json;
};

function parseContext(context: string): unknown {
  try {
    return JSON.parse(context.trim() || "{}");
  } catch {
    throw new SababuError("suggest_request_invalid", "The request's context is a string that does not hold JSON.");
  }
}

export function lotOfContext(lotName: string, context: z.output<typeof lotContextSchema>): Lot {
  const open = context.open_nc_count;
  return {
    ...blankLot(lotName),
    site: context.site,
    crop: context.crop,
    season: context.season,
    market: context.market,
    intended_use: context.intended_use,
    as_of: readDay(context.as_of),
    policy: context.policy ?? null,
    qc_tests: context.qc_tests ?? null,
    certificates: context.certificates ?? null,
    open_nonconformances: open === null ? null : { count: open, names: [] },
    reported: context.findings ?? null,
  };
}

export function readSuggestRequest(input: unknown): Question & { task_as_sent: string } {
  const request = checked(suggestRequestSchema, input, "suggest_request_invalid", "The request");
  const source = typeof request.context === "string" ? parseContext(request.context) : (request.context ?? {});
  const context = checked(lotContextSchema, source, "suggest_request_invalid", "The request's context");
  const lotName = oneLine(request.lot || context.lot || request.record_name || "");
  if (lotName === "") {
    throw new SababuError("suggest_request_invalid", "The request names no lot: give `lot`, or `record_name`.");
  }
  const notes = [context.notes, request.message].filter(Boolean).join("\n") || null;
  return {
    task: TASK_OF_NAME[request.task],
    task_as_sent: request.task,
    lot: { ...lotOfContext(lotName, context), site: request.site || context.site, notes },
    record: { type: request.record_type || "Lot", name: request.record_name || lotName },
    user: request.user || null,
    max_tokens: request.max_tokens ?? null,
    source: source as Json,
  };
}
