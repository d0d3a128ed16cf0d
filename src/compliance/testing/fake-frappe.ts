import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

type Rows = Record<string, unknown>[];
export type FakeFrappe = {
  /** The variables that point Sababu at it. */
  env: { FRAPPE_URL: string; FRAPPE_API_KEY: string; FRAPPE_API_SECRET: string };
  requests: { method: string; url: string }[];
};

const PAGE = 20;

/**
 * Frappe's list API on loopback: 20 rows a page whatever is asked, only `name` unless fields are named, and its
 * status codes. A DocType given as a number answers with that status, and one given as "hang" never answers.
 */
export async function startFakeFrappe(doctypes: Record<string, Rows | number | "hang">): Promise<FakeFrappe> {
  const requests: FakeFrappe["requests"] = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method ?? "", url: request.url ?? "" });
    const send = (status: number, body: object): void =>
      void response
        .writeHead(status, { "content-type": "application/json", location: "/moved" })
        .end(JSON.stringify(body));
    if (request.headers.authorization !== "token key:secret") return send(401, { exc_type: "AuthenticationError" });
    const { pathname, searchParams: query } = new URL(request.url ?? "", "http://127.0.0.1");
    const rows = doctypes[decodeURIComponent(pathname.replace("/api/resource/", ""))] ?? 404;
    if (rows === "hang") return;
    if (typeof rows === "number") return send(rows, { exc_type: "Error" });
    const filters = JSON.parse(query.get("filters") ?? "[]") as [string, string, string][];
    const start = Number(query.get("limit_start"));
    const data = rows
      .filter((row) => filters.every(([field, , value]) => row[field] === value))
      .slice(start, start + Math.min(PAGE, Number(query.get("limit_page_length") ?? PAGE)));
    send(200, { data: query.has("fields") ? data : data.map(({ name }) => ({ name })) });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const FRAPPE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { env: { FRAPPE_URL, FRAPPE_API_KEY: "key", FRAPPE_API_SECRET: "secret" }, requests };
}
