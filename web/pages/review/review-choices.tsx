import { type ReactElement, useLayoutEffect, useState } from "react";
import type { Analysis } from "../../../src/domain/analysis.js";
import { CATEGORIES } from "../../../src/domain/category.js";
import { isCorrected, standingReview } from "../../../src/domain/standing.js";
import type { StoredReview } from "../../../src/server/replies.js";
import { capitalised, number } from "../../data/format.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Cause, causeName } from "../../parts/cause.js";
import { Button, Input, type Options, Select } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";

type ReviewChoicesProps = {
  analysis: Analysis;
  episode: { diagnoses: number; farms: number } | null;
  /** Whether the review covers the whole episode unless the reviewer says not. */
  coverAtFirst: boolean;
  /** No verdict is taken meanwhile. */
  held?: boolean;
  /** Gets what was recorded, in a few words. */
  onReviewed(outcome: string): void;
  /** Given in the queue, where the keys work too. */
  onSkip?: () => void;
};

const BASES: Options = [
  ["desk", "The records here"],
  ["field", "A field visit"],
  ["lab", "A laboratory test"],
];

/** Rebinds before the next case is painted, so that a quick key never reviews the one before. */
function useKeys(presses: Record<string, () => void> | null): void {
  useLayoutEffect(() => {
    const pressed = (event: KeyboardEvent): void => {
      const typing =
        event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
      if (typing || event.repeat || event.metaKey || event.ctrlKey || event.altKey) return;
      presses?.[event.key.toLowerCase()]?.();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [presses]);
}

export function ReviewChoices({
  analysis,
  episode,
  coverAtFirst,
  held = false,
  onReviewed,
  onSkip,
}: ReviewChoicesProps): ReactElement {
  const { conditions, caller } = useWorkspace();
  const action = useAction();
  // A change starts from the review that it changes, so that nothing typed before is lost.
  const own = standingReview({ feedback: analysis.feedback.filter((review) => review.agronomist_id === caller.name) });
  const [basis, setBasis] = useState<string>(own?.basis ?? "desk");
  const [notes, setNotes] = useState(own?.notes ?? "");
  const [conditionId, setConditionId] = useState(own?.correct_condition ?? "");
  const corrected = isCorrected(analysis);
  // A correction moves the case to another episode, whose farms the reviewer has not chosen to speak for.
  const [covers, setCovers] = useState(coverAtFirst && !corrected);
  const condition = conditions.find(({ id }) => id === conditionId);
  const path = at`/v1/analyses/${analysis.id}/feedback`;

  const send = (verdict: object, outcome: string): void => {
    if (held) return;
    action.run(async () => {
      const body = { ...verdict, basis, notes: notes.trim() || undefined, whole_episode: covers || undefined };
      const review = await request<StoredReview>("POST", path, body);
      onReviewed(review.covers > 1 ? `${outcome}: ${review.covers} cases` : outcome);
    });
  };
  const confirm = (): void => send({ action: "confirm" }, "Confirmed");
  const noProblem = (): void => send({ action: "correct", no_problem: true }, "Marked as no problem");
  const correct = (category: string): void => {
    const correct_condition = condition?.category === category ? condition.id : undefined;
    send(
      { action: "correct", correct_category: category, correct_condition },
      `Corrected to ${causeName(category).toLowerCase()}`,
    );
  };
  const saveChanges = (): void => {
    if (own?.no_problem) noProblem();
    else if (own?.correct_category) correct(own.correct_category);
    else confirm();
  };
  const undo = (): void => action.run(() => request("DELETE", path).then(() => onReviewed("Taken back")));
  // Each cause keeps its number from case to case, so that fingers can learn them.
  const others = CATEGORIES.map((category, index) => ({ category, key: String(index + 1) })).filter(
    ({ category }) => category !== analysis.diagnosis?.category,
  );
  const corrections = Object.fromEntries(others.map(({ category, key }) => [key, () => correct(category)]));
  useKeys(onSkip ? { ...corrections, c: confirm, 0: noProblem, s: onSkip } : null);

  const hint = (key: string) =>
    onSkip && (
      <span aria-hidden="true">
        <kbd>{key}</kbd>
      </span>
    );
  return (
    <div className="stack tight">
      <fieldset
        className="review-choices"
        disabled={action.busy || held}
        aria-label="Confirm this, or choose the right cause"
      >
        <Button look={corrected ? undefined : "primary"} icon="tick" onClick={confirm}>
          {corrected ? "Confirm Sababu’s own diagnosis" : "Confirm"} {hint("C")}
        </Button>
        {onSkip && (
          <span className="skip-case">
            <Button look="quiet" onClick={onSkip}>
              Skip {hint("S")}
            </Button>
          </span>
        )}
        <p className="soft small">Or correct it to</p>
        {others.map(({ category, key }) => (
          <Button key={category} onClick={() => correct(category)}>
            <Cause cause={category} /> {hint(key)}
          </Button>
        ))}
        <Button onClick={noProblem}>No problem {hint("0")}</Button>
      </fieldset>
      {episode && episode.diagnoses > 1 && (
        <label className="row">
          <input type="checkbox" checked={covers} onChange={(event) => setCovers(event.target.checked)} />
          <span>
            For all {number(episode.diagnoses)} cases of this episode
            {episode.farms > 1 && `, on ${number(episode.farms)} farms`}
          </span>
        </label>
      )}
      <Failure of={action} />
      <details open={own !== null}>
        <summary>Add a note, or name the condition</summary>
        <div className="stack tight">
          <div className="fields wide">
            <Input label="Note" value={notes} maxLength={4000} onChange={(event) => setNotes(event.target.value)} />
            <Select label="Based on" options={BASES} value={basis} onChange={(event) => setBasis(event.target.value)} />
            <Select
              label="The right condition"
              options={[
                ["", "Not stated"],
                ...conditions.map(({ id, name }): Options[number] => [id, capitalised(name)]),
              ]}
              value={conditionId}
              onChange={(event) => setConditionId(event.target.value)}
            />
          </div>
          <div className="row">
            {condition && condition.id !== own?.correct_condition && (
              <Button disabled={action.busy} onClick={() => correct(condition.category)}>
                Correct to {condition.name}
              </Button>
            )}
            {own && (
              <>
                <Button disabled={action.busy} onClick={saveChanges}>
                  Save changes
                </Button>
                <Button look="quiet" disabled={action.busy} onClick={undo}>
                  Take back my review
                </Button>
              </>
            )}
          </div>
        </div>
      </details>
    </div>
  );
}
