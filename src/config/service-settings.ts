import { z } from "zod";

const MEGABYTE = 1024 * 1024;
const count = z.int().positive();

const limits = z
  .strictObject({
    body_bytes: count.default(4 * MEGABYTE),
    upload_bytes: count.default(256 * MEGABYTE),
    json_depth: count.default(32),
    records_per_request: count.default(10_000),
    requests_per_second: z.number().positive().default(2000),
    request_burst: count.default(4000),
    refusals_per_second: z.number().positive().default(10),
    refusal_burst: count.default(200),
    request_timeout_seconds: count.default(300),
  })
  .prefault({});

export const serviceSettings = z
  .strictObject({
    host: z.string().min(1).default("127.0.0.1"),
    port: z.int().min(0).max(65_535).default(8080),
    /** Take the caller's address and scheme from a reverse proxy's `X-Forwarded-*` headers. */
    trust_proxy: z.boolean().default(false),
    log_level: z.enum(["silent", "error", "warn", "info", "debug"]).default("info"),
    shutdown_seconds: z.number().positive().default(20),
    limits,
  })
  .prefault({});

export type ServiceSettings = z.output<typeof serviceSettings>;
