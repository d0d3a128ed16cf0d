import { z } from "zod";

const share = z.number().min(0).max(1);
const count = z.int().positive();

export const learningSettings = z
  .strictObject({
    /** A pattern needs this many diagnoses corrected alike, and strictly more than this share of the votes. */
    min_corrections: count.default(5),
    min_agreement: share.default(0.8),
    /** With no new pattern, this many new reviews are still worth a candidate, for calibration. */
    min_reviews_to_refit: count.default(30),
    /** How many desk reviews a field visit or a laboratory result counts for. */
    verified_weight: z.number().min(1).default(3),
    /** The assumed share of desk reviews that are wrong. */
    reviewer_error: z.number().min(0).max(0.4).default(0.1),
    /** What a weight must gain to leave its default at all, and how hard it is pulled back. */
    change_threshold: z.number().min(0).default(0.2),
    pull_to_defaults: z.number().positive().default(0.4),
    examples_per_pattern: z.int().min(0).default(2),
    max_examples: z.int().min(0).default(8),
    shadow_days: z.number().min(0).default(7),
    /** A candidate that is ahead, but not clearly, is given this long. */
    shadow_max_days: z.number().min(0).default(14),
    shadow_min_cases: count.default(20),
    shadow_deadline_ms: count.default(30_000),
    correction_rate_alert: share.default(0.2),
    accuracy_fall_alert: share.default(0.05),
    alert_days: count.default(28),
    alert_min_cases: count.default(10),
    /** The shares of the review queue that are drawn at random, and given to a shadow test while there is one. */
    random_share: share.default(0.1),
    shadow_share: share.default(0.5),
    /** How many of the latest diagnoses the queue ranks and a shadow test counts. */
    recent_diagnoses: count.default(5000),
    max_upload_bytes: count.default(5_242_880),
  })
  .prefault({});

export type LearningSettings = z.output<typeof learningSettings>;
