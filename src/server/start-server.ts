import type { AddressInfo } from "node:net";
import type { Sababu } from "../app/open-sababu.js";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import type { Api } from "./api.js";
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

export async function startServer(sababu: Sababu, options: StartOptions = {}): Promise<RunningServer> {
  const { host = sababu.config.service.host, port = sababu.config.service.port } = options;
  const api = await buildServer(sababu, options);
  await api.ready();
  try {
    await api.listen({ host, port });
  } catch (cause) {
    await api.close();
    const message = `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}. Choose another with --port.`;
    throw new SababuError("listen_failed", message, { kind: "failed", cause });
  }
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(api.server.address() as AddressInfo).port}`;
  const key = await api.access.keys.createFirst();
  const firstKey = key && { token: key.token, link: (await api.access.signInLink?.(key.id, url)) ?? null };
  return { api, url, firstKey, close: () => api.close() };
}
