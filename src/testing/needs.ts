import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { TestContext } from "vitest";

/** A file of the public test data that lies beside the checkout. Skips the test where it is absent. */
export function needsData(context: TestContext, relative: string): string {
  const path = fileURLToPath(new URL(`../../../shared/data/${relative}`, import.meta.url));
  if (!existsSync(path)) context.skip(`needs the test data file ${relative}`);
  return path;
}

/** The value of a variable that names a server or a program. Skips the test where it is unset. */
export function needsVariable(context: TestContext, name: string, what: string): string {
  const value = process.env[name] ?? "";
  if (value === "") context.skip(`needs ${what}: set ${name}`);
  return value;
}
