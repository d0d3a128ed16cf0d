import type { InjectOptions, LightMyRequestResponse } from "fastify";
import { onTestFinished } from "vitest";
import type { Sababu, SababuOptions } from "../../app/open-sababu.js";
import { ROLES, type Role } from "../../domain/caller.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import type { Api } from "../api.js";
import { buildServer } from "../build-server.js";

export type TestServer = {
  sababu: Sababu;
  api: Api;
  /** Each key is named `test ROLE`. */
  tokens: Record<Role, string>;
  /** The lines logged so far. */
  logs: string[];
  /** `who` is a role, a token, or null for nobody. An object is sent as JSON, a Buffer as it is. */
  call(who: string | null, method: string, url: string, body?: object): Promise<LightMyRequestResponse>;
  /** The token of a new key that is confined to a factory or a site. */
  confined(role: Role, to: { factory_id?: string; site?: string }): Promise<string>;
};

export async function openTestServer(options: SababuOptions = {}): Promise<TestServer> {
  const sababu = await openTestSababu(options);
  const logs: string[] = [];
  const api = await buildServer(sababu, { logTo: { write: (line) => void logs.push(line) } });
  onTestFinished(() => api.close());
  const confined: TestServer["confined"] = async (role, to) =>
    (await api.access.keys.create({ role, name: `test ${role}`, ...to })).token;
  const tokens = {} as Record<Role, string>;
  for (const role of ROLES) tokens[role] = await confined(role, {});
  const call: TestServer["call"] = (who, method, url, payload) =>
    api.inject({
      method: method as InjectOptions["method"],
      url,
      payload,
      headers: who === null ? {} : { authorization: `Bearer ${tokens[who as Role] ?? who}` },
    });
  return { sababu, api, tokens, logs, call, confined };
}
