import type { ComplianceSettings } from "../../config/compliance-settings.js";
import { isObject } from "../../domain/json.js";
import { SababuError } from "../../domain/sababu-error.js";

export type FrappeRow = Record<string, unknown>;
export type FrappeSite = ComplianceSettings["frappe"] & { url: string; token: string | null };

/** All that the connector can do. It takes no method and no body, so it cannot write. */
export type FrappeReader = { list(doctype: string, filters: Record<string, string>): Promise<FrappeRow[]> };

const MEANING_OF_STATUS: Record<number, string> = {
  401: "it refused the key; check FRAPPE_API_KEY and FRAPPE_API_SECRET",
  403: "the key's user may not read it",
  404: "it has no such DocType; check compliance.frappe.doctypes",
  417: "it rejected the query",
};

function failure(doctype: string, why: string): SababuError {
  return new SababuError("frappe_unavailable", `${doctype} could not be read from Frappe: ${why}.`, {
    kind: "unavailable",
  });
}

/** Null when no site is configured. */
export function frappeSiteOf(
  { frappe }: ComplianceSettings,
  env: Readonly<Record<string, string | undefined>>,
): FrappeSite | null {
  const url = env.FRAPPE_URL || frappe.url;
  const token = env.FRAPPE_API_KEY ? `${env.FRAPPE_API_KEY}:${env.FRAPPE_API_SECRET ?? ""}` : null;
  return url ? { ...frappe, url, token } : null;
}

export function frappeReader(site: FrappeSite, signal: AbortSignal): FrappeReader {
  async function page(doctype: string, query: URLSearchParams): Promise<FrappeRow[]> {
    const url = `${site.url.replace(/\/+$/, "")}/api/resource/${encodeURIComponent(doctype)}?${query}`;
    const headers = { accept: "application/json", ...(site.token ? { authorization: `token ${site.token}` } : {}) };
    // A redirect is not followed: it could carry the key elsewhere.
    const response = await fetch(url, { method: "GET", headers, redirect: "manual", signal }).catch(() => {
      throw failure(doctype, signal.aborted ? "it did not answer in time" : "it could not be reached");
    });
    const body: unknown = await response.json().catch(() => null);
    if (!response.ok) {
      throw failure(doctype, `${MEANING_OF_STATUS[response.status] ?? "it failed"} (HTTP ${response.status})`);
    }
    if (!isObject(body) || !Array.isArray(body.data)) throw failure(doctype, "its reply was not a list of records");
    return body.data.filter(isObject);
  }

  return {
    async list(doctype, filters) {
      const rows: FrappeRow[] = [];
      // Only an empty page is the end: a site may give fewer rows than were asked for.
      for (;;) {
        const query = new URLSearchParams({
          fields: '["*"]',
          filters: JSON.stringify(Object.entries(filters).map(([field, value]) => [field, "=", value])),
          order_by: "name asc",
          limit_start: String(rows.length),
          limit_page_length: String(site.page_size),
        });
        const more = await page(doctype, query);
        if (more.length === 0) return rows;
        rows.push(...more);
        if (rows.length > site.max_rows) throw failure(doctype, `it has more than ${site.max_rows} rows`);
      }
    },
  };
}
