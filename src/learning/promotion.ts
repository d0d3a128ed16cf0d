import type { Caller } from "../domain/caller.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Feedback } from "./feedback.js";
import { feedbackRecords, type LearningParts, requireAgronomist } from "./parts.js";
import type { VersionStatus } from "./reports.js";
import { shadowTest } from "./shadow-test.js";
import {
  DEFAULT,
  isCandidate,
  type LearningState,
  type StoredVersion,
  standingOf,
  type VersionBook,
  withStanding,
} from "./version-book.js";

const conflict = (code: string, message: string): SababuError => new SababuError(code, message, { kind: "conflict" });
const STATUS_OF_VERDICT = { not_yet: "shadow", better: "ready", worse: "rejected", no_better: "rejected" } as const;

/** Marks what the active version learned from as incorporated, and what only a rejected one did as rejected. */
export async function settleFeedback(book: VersionBook, { store }: LearningParts): Promise<void> {
  const [state, versions] = [await book.state(), await book.newestFirst()];
  const hashesOf = (status: VersionStatus): Set<string> =>
    new Set(versions.flatMap((each) => (standingOf(state, each.id).status === status ? each.review_hashes : [])));
  const [active, rejected] = [hashesOf("active"), hashesOf("rejected")];
  const { promoted_at } = standingOf(state, state.active);
  const settled = (review: Feedback | null): Feedback | null => {
    if (review === null) return null;
    const learning_status = active.has(review.log_hash)
      ? "incorporated"
      : rejected.has(review.log_hash)
        ? "rejected"
        : "pending";
    if (learning_status === review.learning_status) return null;
    return { ...review, learning_status, incorporated_at: learning_status === "incorporated" ? promoted_at : null };
  };
  const records = feedbackRecords(store);
  await Promise.all((await records.list()).filter(settled).map((review) => records.update(review.id, settled)));
}

/** Brings a candidate's shadow test up to date, and rejects it if it has lost. */
export async function judgeCandidate(
  candidate: StoredVersion,
  book: VersionBook,
  parts: LearningParts,
  signal?: AbortSignal,
): Promise<void> {
  const shadow = await shadowTest(candidate, await feedbackRecords(parts.store).list(), book, parts, signal);
  const status = STATUS_OF_VERDICT[shadow.verdict];
  const changed = await book.change((state) =>
    isCandidate(standingOf(state, candidate.id)) ? withStanding(state, candidate.id, { status, shadow }) : null,
  );
  if (!changed || status !== "rejected") return;
  await parts.gateway.record("rejection", { version: candidate.id, verdict: shadow.verdict, user: null });
  await settleFeedback(book, parts);
}

/** A person's act: changes the state, and undoes that if it cannot be logged. `change` gives null to refuse. */
async function act(
  entry: { kind: string; version: string; user: string },
  change: (state: LearningState) => LearningState | null,
  book: VersionBook,
  parts: LearningParts,
): Promise<void> {
  const { kind, ...body } = entry;
  const { active, standings } = await book.state();
  if (!(await book.change(change)))
    throw conflict("version_changed", "Someone else has just changed the versions. Look again.");
  await parts.gateway.record(kind, { ...body, was_active: active }).catch(async (error) => {
    await book.change((state) => ({ ...state, active, standings }));
    throw error;
  });
  await settleFeedback(book, parts);
}

export async function promote(version: string, caller: Caller, book: VersionBook, parts: LearningParts): Promise<void> {
  requireAgronomist(caller, "promote a triage version");
  const candidate = await book.get(version);
  // Reviews may have come in since the weekly job.
  if (isCandidate(standingOf(await book.state(), version))) await judgeCandidate(candidate, book, parts);
  const { status, shadow } = standingOf(await book.state(), version);
  if (status !== "ready") {
    const why = status === "shadow" ? "has not yet won its shadow test" : `is ${status}`;
    throw conflict("version_not_ready", `${version} cannot be promoted: it ${why}. ${shadow?.reason ?? ""}`.trim());
  }
  const promoted = {
    status: "retired",
    promoted_by: caller.name,
    promoted_at: parts.clock.now().toISOString(),
  } as const;
  const change = (state: LearningState): LearningState | null =>
    standingOf(state, version).status === "ready" && state.active === candidate.parent
      ? { ...withStanding(state, version, promoted), active: version }
      : null;
  await act({ kind: "promotion", version, user: caller.name }, change, book, parts);
}

export async function reject(version: string, caller: Caller, book: VersionBook, parts: LearningParts): Promise<void> {
  requireAgronomist(caller, "reject a triage version");
  await book.get(version);
  const standing = standingOf(await book.state(), version);
  if (!isCandidate(standing))
    throw conflict("version_not_candidate", `${version} is ${standing.status}, not a candidate.`);
  const change = (state: LearningState): LearningState | null =>
    isCandidate(standingOf(state, version)) ? withStanding(state, version, { status: "rejected" }) : null;
  await act({ kind: "rejection", version, user: caller.name }, change, book, parts);
}

/** Goes back to the active version's parent, and gives its name. A candidate tested against the old one is retired. */
export async function rollBack(caller: Caller, book: VersionBook, parts: LearningParts): Promise<string> {
  requireAgronomist(caller, "roll triage back");
  const { active } = await book.state();
  if (active === DEFAULT) throw conflict("version_already_default", "Triage is already at its default version.");
  const [{ parent }, candidate] = [await book.get(active), await book.candidate()];
  const change = (state: LearningState): LearningState | null =>
    state.active === active
      ? { ...(candidate ? withStanding(state, candidate.id, { status: "retired" }) : state), active: parent }
      : null;
  await act({ kind: "rollback", version: parent, user: caller.name }, change, book, parts);
  return parent;
}
