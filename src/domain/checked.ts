import type { z } from "zod";
import { SababuError } from "./sababu-error.js";

const ISSUES_SHOWN = 5;

/** The value as the schema reads it, or an error that names the fields at fault. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, code: string, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new SababuError(code, `${what} cannot be used. ${faults.join("; ")}`);
}
