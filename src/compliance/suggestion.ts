import type { Citation } from "../domain/analysis.js";
import type { Day } from "../domain/day.js";
import type { Receipt } from "../ports/gateway.js";
import type { Findings } from "./lot.js";

export const LOT_TASKS = ["compliance_check", "capa_draft", "evidence_narrative"] as const;
export type LotTask = (typeof LOT_TASKS)[number];

export const OUTCOMES = ["gaps_found", "incomplete", "no_gaps_found"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const DECISIONS = ["accepted", "dismissed"] as const;
export type Decision = (typeof DECISIONS)[number];

export const REVIEW_LABEL = "AI Suggestion — Review Required";

export type TaskDraft = { title: string; description: string; assigned_to: string | null; due_date: Day | null };

export type Suggestion = Findings &
  Receipt & {
    id: string;
    task: LotTask;
    lot: string;
    site: string | null;
    /** Who asked. */
    user: string;
    /** The day on which the lot was judged. */
    as_of: Day;
    label: string;
    suggestion: string;
    outcome: Outcome;
    citations: Citation[];
    assistive_only: true;
    /** True until a person has decided. */
    decision_required: boolean;
    status: "pending" | Decision;
    decided_by: string | null;
    decided_at: string | null;
    /** The decision's own entry in the audit chain. */
    decision_log_hash: string | null;
    task_draft: TaskDraft | null;
    task_id: string | null;
  };

/** What `/suggest` answers. Frappe's client reads `ok`, and gets `task` back in its own spelling. */
export type SuggestReply = Omit<Suggestion, "task"> & { ok: true; task: string };

/** Written by the person who accepted a suggestion. Sababu only keeps it. */
export type Task = TaskDraft & {
  id: string;
  suggestion_id: string;
  lot: string;
  site: string | null;
  created_by: string;
  created_at: string;
};

export function outcomeOf({ gaps, not_checked }: Findings): Outcome {
  if (gaps.length > 0) return "gaps_found";
  return not_checked.length > 0 ? "incomplete" : "no_gaps_found";
}
