import type { Config } from "../config/config-schema.js";
import { expectSuccess, post } from "./post.js";

export type Sidecar = {
  publish(topic: string, cloudEvent: string, signal: AbortSignal): Promise<void>;
  /** Makes or replaces a job, which Dapr announces by calling `POST /job/NAME`. */
  schedule(name: string, cron: string, signal: AbortSignal): Promise<void>;
};

/** Dapr counts seconds first, and uses its scheduler's own zone unless told. */
export function daprSchedule(cron: string, timezone: string): string {
  const fields = cron.split(/ +/);
  return `CRON_TZ=${timezone} ${[...(fields.length === 5 ? ["0"] : []), ...fields].join(" ")}`;
}

/** Null when Sababu does not run beside Dapr. */
export function sidecarOf(config: Config, env: Readonly<Record<string, string | undefined>>): Sidecar | null {
  const { url, pubsub } = config.service.dapr;
  const local = env.DAPR_HTTP_PORT && `http://127.0.0.1:${env.DAPR_HTTP_PORT}`;
  const base = (url || env.DAPR_HTTP_ENDPOINT || local)?.replace(/\/+$/, "");
  if (!base) return null;
  const send = (path: string, type: string, body: string, signal: AbortSignal): Promise<number> => {
    const headers = { "content-type": type, ...(env.DAPR_API_TOKEN && { "dapr-api-token": env.DAPR_API_TOKEN }) };
    return post(`${base}${path}`, { headers, body, signal });
  };
  return {
    async publish(topic, cloudEvent, signal) {
      // A whole envelope, or Dapr would give the event a new id on every try.
      const path = `/v1.0/publish/${encodeURIComponent(pubsub)}/${topic}`;
      expectSuccess(base, await send(path, "application/cloudevents+json", cloudEvent, signal));
    },
    async schedule(name, cron, signal) {
      const body = JSON.stringify({ schedule: daprSchedule(cron, config.timezone), data: { name }, overwrite: true });
      const under = (version: string): Promise<number> =>
        send(`/${version}/jobs/${name}`, "application/json", body, signal);
      const status = await under("v1.0");
      // Before 1.18 the Jobs API was alpha. Such a sidecar takes the stable path for a call to another service.
      expectSuccess(base, status >= 400 ? await under("v1.0-alpha1") : status);
    },
  };
}
