import type { ReactElement, ReactNode } from "react";
import type { Decision, Suggestion, TaskDraft } from "../../../src/compliance/suggestion.js";
import { longDay, moment, withSpelledDays } from "../../data/format.js";
import { at, request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useResource } from "../../data/use-resource.js";
import { Button, Form, type FormValues, Input, PrintButton, TextArea } from "../../parts/controls.js";
import { Card, Facts, Page } from "../../parts/layout.js";
import { Outline } from "../../parts/outline.js";
import { Passages } from "../../parts/passages.js";
import { Failure, Loaded, Notice } from "../../parts/states.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { gapName, Outcome, TASK_NAMES } from "./suggestion-table.js";
import { typedLot } from "./typed-lots.js";

type Deciding = { suggestion: Suggestion; onChanged(): void };

function TaskForm({ suggestion, draft, onChanged }: Deciding & { draft: TaskDraft }): ReactElement {
  const action = useAction();
  const create = (values: FormValues): void => {
    const task: TaskDraft = {
      title: values("title"),
      description: values("description"),
      assigned_to: values("assigned_to") || null,
      due_date: values("due_date") || null,
    };
    action.run(() => request("POST", at`/v1/suggestions/${suggestion.id}/task`, task).then(onChanged));
  };
  return (
    <Card title="Create the task" note="This is a draft. Change anything; the task is recorded as yours.">
      <Form onSubmit={create}>
        <Input label="Title" name="title" required defaultValue={draft.title} autoFocus />
        <TextArea label="What to do" name="description" rows={6} defaultValue={draft.description} />
        <div className="fields">
          <Input label="For whom" name="assigned_to" defaultValue={draft.assigned_to ?? ""} />
          <Input label="By when" name="due_date" type="date" defaultValue={draft.due_date ?? ""} />
        </div>
        <Failure of={action} />
        <div>
          <Button type="submit" look="primary" disabled={action.busy}>
            Create task
          </Button>
        </div>
      </Form>
    </Card>
  );
}

function DecisionPanel({ suggestion, onChanged }: Deciding): ReactNode {
  const { may } = useWorkspace();
  const action = useAction();
  const { id, status, decided_by, decided_at, task_id } = suggestion;
  // Reads it again after a refusal too, in case a colleague decided first.
  const decide = (decision: Decision): void =>
    action.run(() => request("POST", at`/v1/suggestions/${id}/decision`, { decision }).finally(onChanged));
  if (status !== "pending") {
    return (
      <Notice tone={status === "accepted" ? "good" : "plain"}>
        {status === "accepted" ? "Accepted" : "Dismissed"} by {decided_by}
        {decided_at && `, ${moment(decided_at)}`}. {task_id && <Link to="/lots/tasks">A task was created.</Link>}
      </Notice>
    );
  }
  return (
    may("manager", "agronomist") && (
      <div className="stack tight screen-only">
        <div className="row">
          <Button look="primary" disabled={action.busy} onClick={() => decide("accepted")}>
            Accept and create a task
          </Button>
          <Button disabled={action.busy} onClick={() => decide("dismissed")}>
            Dismiss
          </Button>
        </div>
        <p className="soft small">
          Your decision is final, and is logged under your name. Neither choice changes the lot.
        </p>
        <Failure of={action} />
      </div>
    )
  );
}

function Sentences({ sentences }: { sentences: string[] }): ReactElement {
  return (
    <ul className="points small">
      {[...new Set(sentences)].map((sentence) => (
        <li key={sentence}>{withSpelledDays(sentence)}</li>
      ))}
    </ul>
  );
}

function Review({ suggestion, onChanged }: Deciding): ReactElement {
  const { caller } = useWorkspace();
  const { gaps, citations, task_draft, model } = suggestion;
  const sources = citations.map(({ title }, index) => `[${index + 1}] ${title}`);
  const shown = [...gaps.map(({ detail }) => detail), ...suggestion.not_checked, ...suggestion.on_record, ...sources];
  const mayCreateTask = suggestion.task_id === null && suggestion.decided_by === caller.name;
  return (
    <div className="with-aside">
      <div className="stack">
        <Card className="suggestion" title={suggestion.label} actions={<Outcome suggestion={suggestion} />}>
          {gaps.length > 0 && (
            <ul className="stack tight" aria-label="Gaps">
              {[...gaps.entries()].map(([position, { kind, subject, detail }]) => (
                <li key={position} className="gap">
                  <strong>{gapName({ kind, subject })}</strong>
                  <p>
                    {withSpelledDays(detail)}{" "}
                    {kind === "no_policy" && <Link to="/lots/policies">See the policies</Link>}
                  </p>
                </li>
              ))}
            </ul>
          )}
          <Outline text={suggestion.suggestion.replace(suggestion.label, "")} shown={shown} />
          {suggestion.not_checked.length > 0 && (
            <Notice tone="warn">
              <strong>Not checked, which is not the same as fine</strong>
              <Sentences sentences={suggestion.not_checked} />
            </Notice>
          )}
          <DecisionPanel suggestion={suggestion} onChanged={onChanged} />
        </Card>
        {task_draft && mayCreateTask && <TaskForm suggestion={suggestion} draft={task_draft} onChanged={onChanged} />}
        {citations.length > 0 && (
          <Card title="From the library">
            <Passages passages={citations} numbered />
          </Card>
        )}
      </div>
      <div className="stack">
        {suggestion.on_record.length > 0 && (
          <Card title="Found in order">
            <Sentences sentences={suggestion.on_record} />
          </Card>
        )}
        <Card title="How this was made">
          <Facts
            facts={{
              "Asked by": suggestion.user,
              When: moment(suggestion.timestamp),
              "Gaps found by": "Fixed rules",
              "Worded by": model === "rules" ? "Fixed rules, with no language model" : model,
              Because: suggestion.fallback_reason,
              "Log entry": <code className="hash">{suggestion.log_hash}</code>,
            }}
          />
        </Card>
      </div>
    </div>
  );
}

export function SuggestionPage({ id }: { id: string }): ReactElement {
  const suggestion = useResource<Suggestion>(at`/v1/suggestions/${id}`);
  const { data } = suggestion;
  return (
    <Page
      eyebrow={<Link to="/lots">Lots</Link>}
      title={data?.lot ?? "Lot"}
      lead={data && `${TASK_NAMES[data.task]}, as of ${longDay(data.as_of)}.`}
      actions={
        data && (
          <>
            {typedLot(data.lot) && (
              <Link className="button" to={withQuery("/lots/check", { lot: data.lot })}>
                Update and check again
              </Link>
            )}
            <PrintButton />
          </>
        )
      }
    >
      <Loaded from={suggestion}>{(loaded) => <Review suggestion={loaded} onChanged={suggestion.reload} />}</Loaded>
    </Page>
  );
}
