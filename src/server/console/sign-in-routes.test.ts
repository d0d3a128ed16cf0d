import { describe, expect, it } from "vitest";
import { DAY_MS } from "../../domain/day.js";
import { openTestServer } from "../testing/open-test-server.js";

const OURS = { "x-sababu-console": "1" };

async function openDoor(config = {}) {
  let now = Date.parse("2026-03-01T00:00:00Z");
  const server = await openTestServer({ config, clock: { now: () => new Date(now) } });
  const { api } = server;
  const signIn = (payload: object, headers: Record<string, string> = OURS) =>
    api.inject({ method: "POST", url: "/v1/console/session", payload, headers });
  const cookieFor = async (payload: object): Promise<string> =>
    String((await signIn(payload)).headers["set-cookie"]).split(";")[0] ?? "";
  const statusOf = async (cookie: string): Promise<number> =>
    (await api.inject({ url: "/v1/me", headers: { cookie } })).statusCode;
  const key = await api.access.keys.create({ role: "manager", name: "Manager" });
  const newLink = async (): Promise<string> =>
    (await server.call("admin", "POST", `/v1/keys/${key.id}/sign-in-link`)).json().path.split("#link=")[1];
  const wait = (days: number): void => {
    now += days * DAY_MS;
  };
  return { ...server, key, signIn, cookieFor, statusOf, newLink, wait };
}

describe("signing in", () => {
  it("trades a key for a cookie that scripts and other sites cannot use, and stores neither", async () => {
    const { api, sababu, key, signIn } = await openDoor();
    const setCookie = String((await signIn({ key: ` ${key.token}\n` })).headers["set-cookie"]);
    expect(setCookie).toMatch(/^sababu_session=[\w-]{43}; Path=\/; Max-Age=1209600; HttpOnly; SameSite=Strict$/);
    const cookie = setCookie.split(";")[0] ?? "";
    const me = await api.inject({ url: "/v1/me", headers: { cookie: `other=1; ${cookie}` } });
    expect(me.json()).toMatchObject({ name: "Manager", role: "manager" });
    const stored = JSON.stringify(await sababu.store.records("console_sessions").list());
    expect(stored).toContain(key.id);
    expect(stored).not.toContain(cookie.split("=")[1]);
    expect(stored).not.toContain(key.token);
  });

  it("keeps the cookie to HTTPS behind a proxy that says so", async () => {
    const { key, signIn } = await openDoor({ service: { trust_proxy: true } });
    const reply = await signIn({ key: key.token }, { ...OURS, "x-forwarded-proto": "https" });
    expect(reply.headers["set-cookie"]).toMatch(/^__Host-sababu_session=.*; Secure$/);
  });

  it("refuses a wrong key, and a program's", async () => {
    const { signIn, tokens } = await openDoor();
    expect((await signIn({ key: "sab_wrong" })).json()).toMatchObject({ status: 401, code: "sign_in_refused" });
    expect((await signIn({ key: tokens.service })).json()).toMatchObject({ status: 403, code: "key_not_for_console" });
  });

  it("lets a link work once, even when two race for it, and not after it expires", async () => {
    const { signIn, newLink, wait, statusOf } = await openDoor();
    const [link, late] = [await newLink(), await newLink()];
    expect(await statusOf(`sababu_session=${link}`)).toBe(401);
    const replies = await Promise.all([signIn({ link }), signIn({ link })]);
    expect(replies.map((reply) => reply.statusCode).sort()).toEqual([204, 401]);
    wait(1);
    expect((await signIn({ link: late })).statusCode).toBe(401);
  });

  it("ends a session on signing out, on expiry and when its key is revoked", async () => {
    const { api, key, cookieFor, statusOf, wait } = await openDoor();
    const [first, second] = [await cookieFor({ key: key.token }), await cookieFor({ key: key.token })];
    await api.inject({ method: "DELETE", url: "/v1/console/session", headers: { ...OURS, cookie: first } });
    expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
    wait(14);
    const third = await cookieFor({ key: key.token });
    expect([await statusOf(second), await statusOf(third)]).toEqual([401, 200]);
    await api.access.keys.revoke(key.id);
    expect(await statusOf(third)).toBe(401);
  });

  it("refuses what another site's page could send", async () => {
    const { api, key, signIn, cookieFor } = await openDoor();
    const cookie = await cookieFor({ key: key.token });
    const save = (headers: object) =>
      api.inject({ method: "PUT", url: "/v1/policies", payload: { crop: "Oats" }, headers: { cookie, ...headers } });
    const refused = [
      await signIn({ key: key.token }, {}),
      await save({}),
      await save({ ...OURS, "sec-fetch-site": "same-site" }),
      await api.inject({ url: "/v1/me", headers: { cookie, "sec-fetch-site": "cross-site" } }),
      await api.inject({ method: "DELETE", url: "/v1/console/session", headers: { cookie } }),
    ];
    expect(refused.map((reply) => reply.json().code)).toEqual(Array(5).fill("cross_site_request"));
    expect((await save({ ...OURS, "sec-fetch-site": "same-origin" })).statusCode).toBe(200);
  });
});
