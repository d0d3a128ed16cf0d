import type { Config } from "../config/config-schema.js";
import type { Citation } from "../domain/analysis.js";
import type { Caller } from "../domain/caller.js";
import { localDay } from "../domain/local-time.js";
import { SababuError } from "../domain/sababu-error.js";
import { sortableId } from "../domain/sortable-id.js";
import type { Clock } from "../ports/clock.js";
import type { Gateway } from "../ports/gateway.js";
import type { Retrieval } from "../ports/retrieval.js";
import type { Store } from "../ports/store.js";
import { checkLot } from "./check-lot.js";
import { faithfulProse } from "./faithful-prose.js";
import { completeFromFrappe } from "./frappe/complete-from-frappe.js";
import { frappeSiteOf } from "./frappe/frappe-reader.js";
import type { Findings, Lot } from "./lot.js";
import { marketKey } from "./names.js";
import { siteOf } from "./site-of.js";
import type { Standards } from "./standards.js";
import type { Question } from "./suggest-request.js";
import { type LotTask, outcomeOf, REVIEW_LABEL, type Suggestion } from "./suggestion.js";
import { adviceFor, composeSuggestion } from "./word-findings.js";

export type LotParts = {
  config: Pick<Config, "timezone" | "compliance">;
  env: Readonly<Record<string, string | undefined>>;
  clock: Clock;
  store: Store;
  gateway: Gateway;
  retrieval: Retrieval;
  standards: Standards;
};

const TOPIC: Record<LotTask, string> = {
  compliance_check: "limits testing",
  capa_draft: "corrective preventive action",
  evidence_narrative: "records evidence traceability",
};
const GAPS_SEARCHED = 4;

export function requireSite(lot: Lot, caller: Caller): void {
  if (siteOf(caller) === undefined || lot.site === null || lot.site === caller.site) return;
  throw new SababuError("key_confined", `This key is confined to the site ${caller.site}.`, { kind: "forbidden" });
}

async function gather(given: Lot, caller: Caller, parts: LotParts, signal?: AbortSignal): Promise<Lot> {
  requireSite(given, caller);
  const frappe = given.qc_tests === null ? frappeSiteOf(parts.config.compliance, parts.env) : null;
  const lot = frappe ? await completeFromFrappe(given, frappe, signal) : given;
  requireSite(lot, caller);
  return { ...lot, site: lot.site ?? caller.site };
}

/** Of a document that has a section for the lot's market, only that: another market's limit would mislead. */
function forMarket(passages: Citation[], { market }: Lot): Citation[] {
  const own = passages.filter(({ heading }) => heading && market && marketKey(heading) === marketKey(market));
  return passages.filter((each) => own.includes(each) || !own.some((other) => other.document_id === each.document_id));
}

async function retrieve(task: LotTask, lot: Lot, findings: Findings, parts: LotParts): Promise<Citation[]> {
  const { passages: limit, retrieval_timeout_ms } = parts.config.compliance;
  if (limit === 0) return [];
  const subjects = findings.gaps
    .slice(0, GAPS_SEARCHED)
    .map(({ kind, subject }) => (kind === "open_nonconformance" ? "nonconformance" : subject));
  const query = [...subjects, lot.crop, lot.market, TOPIC[task]].filter(Boolean).join(" ");
  const found = parts.retrieval.retrieve({ query, domains: ["food_safety"], limit: 2 * limit });
  // A slow search is left to finish, since its answer is remembered for the next request.
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve([]), retrieval_timeout_ms);
    found
      .then(({ passages }) => resolve(forMarket(passages, lot).slice(0, limit)), reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Checks a lot, has the findings worded and logged, and keeps the suggestion for a person to decide. */
export async function suggest(
  question: Question,
  caller: Caller,
  parts: LotParts,
  signal?: AbortSignal,
): Promise<Suggestion> {
  const started = performance.now();
  const { task } = question;
  const settings = parts.config.compliance;
  const lot = await gather(question.lot, caller, parts, signal);
  const day = lot.as_of ?? localDay(parts.clock.now(), parts.config.timezone);
  const findings = checkLot(lot, await parts.standards.rulebook(), settings, day);
  const citations = await retrieve(task, lot, findings, parts);
  const outcome = outcomeOf(findings);
  const user = question.user ?? caller.name;
  const fallback = composeSuggestion({ task, lot, day }, findings, adviceFor(task, findings), citations);

  let advice = "";
  const { text, receipt } = await parts.gateway.word({
    task,
    role: "fast",
    user,
    record: { ...question.record, site: lot.site },
    context: {
      lot: lot.name,
      crop: lot.crop,
      season: lot.season,
      market: lot.market,
      as_of: day,
      outcome,
      ...findings,
      notes: lot.notes,
    },
    source: question.source,
    passages: citations,
    fallback,
    check: (prose) => {
      advice = faithfulProse(prose, lot, findings);
      return advice === "" ? "nothing in the reply agreed with the findings" : null;
    },
    max_tokens: question.max_tokens ?? undefined,
    deadline_ms: Math.max(1, Math.round(settings.deadline_ms - (performance.now() - started))),
    signal,
  });
  if (!receipt.redaction_applied && receipt.fallback_reason !== null) {
    const message = `The request was refused, and no model was called: ${receipt.fallback_reason}`;
    throw new SababuError("suggest_refused", message);
  }

  const suggestion: Suggestion = {
    id: sortableId(parts.clock.now()),
    task,
    lot: lot.name,
    site: lot.site,
    user,
    as_of: day,
    label: REVIEW_LABEL,
    suggestion: receipt.model === "rules" ? text : composeSuggestion({ task, lot, day }, findings, advice, citations),
    outcome,
    ...findings,
    citations,
    ...receipt,
    assistive_only: true,
    decision_required: true,
    status: "pending",
    decided_by: null,
    decided_at: null,
    decision_log_hash: null,
    task_draft: null,
    task_id: null,
  };
  await parts.store.records<Suggestion>("suggestions").insert(suggestion);
  return suggestion;
}
