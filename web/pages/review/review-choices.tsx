import { type ReactElement, useLayoutEffect, useState } from "react";
import type { Analysis } from "../../../src/domain/analysis.js";
import { CATEGORIES } from "../../../src/domain/category.js";
import { capitalised } from "../../data/format.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Cause, causeName } from "../../parts/cause.js";
import { Button, Input, type Options, Select } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";

type ReviewChoicesProps = {
  analysis: Analysis;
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
      const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (typing || event.repeat || event.metaKey || event.ctrlKey || event.altKey) return;
      presses?.[event.key.toLowerCase()]?.();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [presses]);
}

export function ReviewChoices({ analysis, onReviewed, onSkip }: ReviewChoicesProps): ReactElement {
  const { conditions } = useWorkspace();
  const action = useAction();
  const [basis, setBasis] = useState("desk");
  const [notes, setNotes] = useState("");
  const [conditionId, setConditionId] = useState("");
  const condition = conditions.find(({ id }) => id === conditionId);

  const send = (verdict: object, outcome: string): void =>
    action.run(async () => {
      await request("POST", at`/v1/analyses/${analysis.id}/feedback`, {
        ...verdict,
        basis,
        notes: notes.trim() || undefined,
      });
      onReviewed(outcome);
    });
  const confirm = (): void => send({ action: "confirm" }, "Confirmed");
  const noProblem = (): void => send({ action: "correct", no_problem: true }, "Marked as no problem");
  const correct = (category: string, correct_condition?: string): void =>
    send(
      { action: "correct", correct_category: category, correct_condition },
      `Corrected to ${causeName(category).toLowerCase()}`,
    );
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
      <fieldset className="review-choices" disabled={action.busy} aria-label="Confirm this, or choose the right cause">
        <Button look="primary" icon="tick" onClick={confirm}>
          Confirm {hint("C")}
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
      <Failure of={action} />
      <details>
        <summary>Add a note, or name the condition</summary>
        <div className="stack tight">
          <div className="fields wide">
            <Input label="Note" value={notes} maxLength={1000} onChange={(event) => setNotes(event.target.value)} />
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
          {condition && (
            <div>
              <Button disabled={action.busy} onClick={() => correct(condition.category, condition.id)}>
                Correct to {condition.name}
              </Button>
            </div>
          )}
        </div>
      </details>
    </div>
  );
}
