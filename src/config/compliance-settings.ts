import { z } from "zod";

const name = z.string().trim().min(1).max(200);
const names = z.array(name).max(100);

export const policySchema = z.strictObject({
  crop: name,
  /** Null covers every season, or every site. */
  season: name.nullable().default(null),
  site: name.nullable().default(null),
  mandatory_test_types: names.default([]),
  mandatory_certificate_types: names.default([]),
  max_test_age_days: z.int().min(0).max(3650).default(7),
  example: z.boolean().default(false),
});

export const limitSchema = z.strictObject({
  analyte: name,
  crops: names.min(1),
  market: name,
  /** Null covers every use as food. */
  intended_use: name.nullable().default(null),
  max: z.number().min(0),
  // The micro sign and the Greek mu look the same.
  unit: z.enum(["ppb", "µg/kg", "μg/kg", "ug/kg", "ppm", "mg/kg", "g/kg", "%"]),
  source: z.string().trim().min(1).max(500),
});

const frappeSettings = z
  .strictObject({
    /** `FRAPPE_URL` wins. The key comes from `FRAPPE_API_KEY` and `FRAPPE_API_SECRET`. */
    url: z
      .url({ protocol: /^https?$/ })
      .nullable()
      .default(null),
    timeout_ms: z.int().positive().default(6000),
    page_size: z.int().positive().default(200),
    max_rows: z.int().positive().default(5000),
    doctypes: z
      .strictObject({
        lot: name.default("Lot"),
        test: name.default("QCTest"),
        certificate: name.default("Certificate"),
        nonconformance: name.default("Nonconformance"),
        policy: name.default("Season Policy"),
      })
      .prefault({}),
  })
  .prefault({});

export const complianceSettings = z
  .strictObject({
    policies: z.array(policySchema).default([]),
    limits: z.array(limitSchema).default([]),
    /** For lots that name none. */
    market: name.nullable().default(null),
    intended_use: name.nullable().default(null),
    /** For a policy that comes with a lot and states none. */
    max_test_age_days: z.int().min(0).default(7),
    /** Test to the unit of values that come without one, as Frappe's do. */
    default_units: z.record(name, name).default({ Moisture: "%" }),
    /** Grain can be dried, so a later Pass settles these. It does not undo a toxin. */
    cleared_by_retest: names.default(["Moisture"]),
    passages: z.int().min(0).max(10).default(3),
    retrieval_timeout_ms: z.int().positive().default(3000),
    /** For the whole answer. Frappe's client waits 20 s. */
    deadline_ms: z.int().positive().default(17_000),
    task_due_days: z.int().min(0).default(3),
    max_request_bytes: z.int().positive().default(262_144),
    max_upload_bytes: z.int().positive().default(10_485_760),
    max_lots_per_upload: z.int().positive().default(2000),
    frappe: frappeSettings,
  })
  .prefault({});

export type ComplianceSettings = z.output<typeof complianceSettings>;
