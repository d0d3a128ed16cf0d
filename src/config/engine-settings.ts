import { z } from "zod";

const count = z.number().int().positive();
// Timers overflow at 2^31 ms.
const milliseconds = count.max(86_400_000);

export const engineSettings = z
  .strictObject({
    windows: z
      .strictObject({
        /** When off, each poor delivery is diagnosed alone and at once. */
        enabled: z.boolean().default(true),
        hours: z.number().positive().max(8760).default(24),
        max_events: count.default(10),
        group_by_issue_category: z.boolean().default(false),
      })
      .prefault({}),
    /** The least move of confidence that is worth a new record. */
    revise_on_confidence_change: z.number().positive().max(1).default(0.15),
    branch_timeout_ms: milliseconds.default(30_000),
    total_timeout_ms: milliseconds.default(60_000),
    retrieval_timeout_ms: milliseconds.default(5000),
    min_successful_branches: count.default(1),
    /** For each finding. */
    max_citations: z.number().int().nonnegative().default(2),
    checkpoint_ttl_hours: z.number().positive().default(24),
    /** Farmers worked on at once, when a model or an outside source is waited for. */
    concurrency: count.max(256).default(4),
    /** With no model, `diagnose` takes a second thread when this many farmers have a month of new days. Null is never. */
    second_thread_from_farmers: count.nullable().default(1000),
    lease_seconds: z.number().positive().max(86_400).default(30),
  })
  .prefault({});

export type EngineSettings = z.output<typeof engineSettings>;
