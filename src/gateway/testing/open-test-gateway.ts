import { onTestFinished } from "vitest";
import type { ConfigInput } from "../../config/config-schema.js";
import type { JsonObject } from "../../domain/json.js";
import type { ModelRequest } from "../../ports/gateway.js";
import { startModelServer, variablesFor } from "../../testing/model-server.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";

export const LOCAL = "ollama/llama3.2:3b";
export const CLOUD = "openai/gpt-4o-mini";

export function lotRequest(context: JsonObject = {}): ModelRequest & { fallback: string } {
  const record = { type: "Lot", name: "LOT-2026-001" };
  const about = { task: "compliance_check", role: "fast", user: "owner", record } as const;
  return { ...about, context: { lot: record.name, crop: "Wheat", ...context }, fallback: "Computed words." };
}

/** A whole Sababu whose providers are all one fake, and whose clock moves only when told. */
export async function openTestGateway(models: string, settings: ConfigInput["gateway"] = {}, data?: string) {
  const fake = await startModelServer();
  onTestFinished(fake.close);
  let now = Date.parse("2026-03-10T09:00:00Z");
  const clock = { now: () => new Date(now) };
  const config = { gateway: { retry_wait_seconds: 0.001, health_timeout_seconds: 60, ...settings } };
  const sababu = await openTestSababu({ env: variablesFor(fake, models), config, clock, data });
  return {
    fake,
    sababu,
    gateway: sababu.gateway,
    pass: (seconds: number): void => {
      now += seconds * 1000;
    },
    log: async () => (await sababu.store.audit.list()).map(({ body }) => body),
  };
}
