import { z } from "zod";
import type { Caller } from "../domain/caller.js";
import { checked } from "../domain/checked.js";
import { addDays } from "../domain/day.js";
import { localDay } from "../domain/local-time.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Page, PageRequest } from "../ports/analysis-store.js";
import { pageRecords } from "../ports/page-records.js";
import { siteOf } from "./site-of.js";
import type { LotParts } from "./suggester.js";
import { DECISIONS, type Suggestion, type Task } from "./suggestion.js";
import { draftTask } from "./word-findings.js";

const person = z.string().trim().max(200).nullish();
const relayedFor = person.describe("The person for whom a service token speaks");

export const decisionSchema = z.object({ decision: z.enum(DECISIONS), user: relayedFor });
export const taskEditsSchema = z.object({
  title: z.string().trim().min(1).max(500).optional(),
  description: z.string().max(20_000).optional(),
  assigned_to: person,
  due_date: z.iso.date().nullish(),
  user: relayedFor,
});

export type SuggestionFilter = Partial<Pick<Suggestion, "lot" | "task" | "outcome" | "status">> & PageRequest;

export type Decisions = {
  suggestion(id: string, caller: Caller): Promise<Suggestion>;
  /** Newest first. */
  suggestions(filter: SuggestionFilter, caller: Caller): Promise<Page<Suggestion>>;
  /** The first decision is final. Accepting adds a `task_draft`, and creates nothing. */
  decide(id: string, decision: z.input<typeof decisionSchema>, caller: Caller): Promise<Suggestion>;
  /** Records the draft, with its edits, as the task of the person who accepted. */
  createTask(id: string, edits: z.input<typeof taskEditsSchema>, caller: Caller): Promise<Task>;
  tasks(filter: { lot?: string } & PageRequest, caller: Caller): Promise<Page<Task>>;
};

/** A decision that has no entry in the chain after this long was cut short by a crash. */
const LOGGING_GRACE_MS = 60_000;

function personBehind(caller: Caller, named: string | null | undefined): string {
  const forbidden = { kind: "forbidden" } as const;
  if (caller.role === "auditor") throw new SababuError("role_forbidden", "An auditor may only read.", forbidden);
  if (caller.role !== "service") return caller.name;
  if (named && named !== caller.name) return named;
  const message = "A service token can only relay what a person decided: name that person in `user`.";
  throw new SababuError("person_required", message, forbidden);
}

export function createDecisions({ store, gateway, clock, config }: LotParts): Decisions {
  const suggestions = store.records<Suggestion>("suggestions");
  const tasks = store.records<Task>("lot_tasks");

  async function suggestion(id: string, caller: Caller): Promise<Suggestion> {
    const found = await suggestions.get(id);
    if (found && found.site === (siteOf(caller) ?? found.site)) return found;
    throw new SababuError("suggestion_not_found", `No suggestion has the id ${id}.`, { kind: "not_found" });
  }

  async function logDecision(decided: Suggestion, relayed_by: string | null): Promise<Suggestion> {
    const { id, log_hash, status: decision, decided_by: user, site } = decided;
    const body = { log_hash, suggestion_id: id, decision, user, relayed_by, site };
    const { log_hash: decision_log_hash } = await gateway.record("decision", body);
    return { ...decided, decision_log_hash };
  }

  async function refuseSecond(id: string, caller: Caller): Promise<never> {
    const first = await suggestion(id, caller);
    const age = clock.now().getTime() - Date.parse(first.decided_at ?? "");
    if (first.decision_log_hash === null && age > LOGGING_GRACE_MS)
      await suggestions.put(await logDecision(first, null));
    const message = `This suggestion was already ${first.status} by ${first.decided_by}; the first decision is final.`;
    throw new SababuError("suggestion_decided", message, { kind: "conflict" });
  }

  return {
    suggestion,
    suggestions: ({ lot, task, outcome, status, ...page }, caller) =>
      pageRecords(suggestions, { lot, task, outcome, status, site: siteOf(caller) }, page),
    tasks: ({ lot, ...page }, caller) => pageRecords(tasks, { lot, site: siteOf(caller) }, page),

    async decide(id, input, caller) {
      const { decision, user } = checked(decisionSchema, input, "decision_invalid", "The decision");
      const decided_by = personBehind(caller, user);
      const pending = await suggestion(id, caller);
      const due = addDays(localDay(clock.now(), config.timezone), config.compliance.task_due_days);
      const decided: Suggestion = {
        ...pending,
        status: decision,
        decision_required: false,
        decided_by,
        decided_at: clock.now().toISOString(),
        task_draft: decision === "accepted" ? draftTask(pending, due) : null,
      };
      // Claiming comes before logging, so that of two people deciding at once only one reaches the chain.
      const claimed = await suggestions.update(id, (current) => (current?.status === "pending" ? decided : null));
      if (claimed === null) return refuseSecond(id, caller);
      const logged = await logDecision(decided, caller.role === "service" ? caller.name : null).catch(async (error) => {
        await suggestions.put(pending);
        throw error;
      });
      await suggestions.put(logged);
      return logged;
    },

    async createTask(id, input, caller) {
      const { user, ...edits } = checked(taskEditsSchema, input, "task_invalid", "The task");
      const created_by = personBehind(caller, user);
      const { task_draft: draft, decided_by, lot, site, log_hash } = await suggestion(id, caller);
      if (draft === null) {
        throw new SababuError("suggestion_not_accepted", "Only an accepted suggestion gives a task.", {
          kind: "conflict",
        });
      }
      if (decided_by?.toLowerCase() !== created_by.toLowerCase()) {
        const message = `The draft belongs to ${decided_by}, who accepted the suggestion.`;
        throw new SababuError("draft_not_yours", message, { kind: "forbidden" });
      }
      // A task has its suggestion's id, which is what keeps it to one.
      const task: Task = {
        id,
        suggestion_id: id,
        lot,
        site,
        title: edits.title ?? draft.title,
        description: edits.description ?? draft.description,
        assigned_to: edits.assigned_to || null,
        due_date: edits.due_date === undefined ? draft.due_date : edits.due_date,
        created_by,
        created_at: clock.now().toISOString(),
      };
      if (!(await tasks.insert(task))) {
        throw new SababuError("task_exists", "This suggestion already has its task.", { kind: "conflict" });
      }
      await gateway.record("task", { log_hash, task_id: id, user: created_by, site }).catch(async (error) => {
        await tasks.remove({ id });
        throw error;
      });
      await suggestions.update(id, (current) => current && { ...current, task_id: id });
      return task;
    },
  };
}
