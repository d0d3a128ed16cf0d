import type { AddressInfo } from "node:net";
import { collectDefaultMetrics } from "prom-client";
import type { Sababu } from "../app/open-sababu.js";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { sidecarOf } from "../events/dapr-sidecar.js";
import { destinationsOf } from "../events/destinations.js";
import type { Api } from "./api.js";
import { startBackground } from "./background.js";
import { buildServer, type ServerOptions } from "./build-server.js";

export type StartOptions = ServerOptions & { host?: string; port?: number };

export type RunningServer = {
  api: Api;
  url: string;
  /** Set on the first start, when the store had no key yet. */
  firstKey: { token: string; link: string | null } | null;
  /** Finishes the requests under way, then stops. The caller closes Sababu itself. */
  close(): Promise<void>;
};

const IDLE_CHECK_MS = 50;

/** Better found at the start than at two in the morning. */
function checkSetUp(sababu: Sababu): void {
  destinationsOf(sababu);
  if (sababu.config.service.jobs.scheduler === "dapr" && !sidecarOf(sababu.config, sababu.env)) {
    const message = "service.jobs.scheduler is dapr, but no sidecar is known. Set DAPR_HTTP_PORT or service.dapr.url.";
    throw new SababuError("dapr_not_configured", message);
  }
}

/** Listens, and runs the diagnosis of critical deliveries, the outbox and the scheduler. */
export async function startServer(sababu: Sababu, options: StartOptions = {}): Promise<RunningServer> {
  const { host = sababu.config.service.host, port = sababu.config.service.port } = options;
  checkSetUp(sababu);
  const api = await buildServer(sababu, options);
  collectDefaultMetrics({ register: api.metrics.registry });
  await api.ready();
  try {
    await api.listen({ host, port });
  } catch (cause) {
    await api.close();
    const message = `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}. Choose another with --port.`;
    throw new SababuError("listen_failed", message, { kind: "failed", cause });
  }
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(api.server.address() as AddressInfo).port}`;
  const background = startBackground(api, sababu);
  api.wake = background.wake;

  async function close(): Promise<void> {
    const { shutdown_seconds } = sababu.config.service;
    // A kept-alive connection would otherwise hold the server open after its last answer.
    const idle = setInterval(() => api.server.closeIdleConnections(), IDLE_CHECK_MS);
    const patience = setTimeout(() => api.server.closeAllConnections(), shutdown_seconds * 1000);
    await Promise.all([api.close(), background.ended]).finally(() => {
      clearInterval(idle);
      clearTimeout(patience);
    });
    api.log.info("stopped");
  }

  try {
    const key = await api.access.keys.createFirst();
    const firstKey = key && { token: key.token, link: (await api.access.signInLink?.(key.id, url)) ?? null };
    return { api, url, firstKey, close };
  } catch (error) {
    await close();
    throw error;
  }
}
