import type { ReactElement } from "react";
import type { Version } from "../../../src/server/replies.js";
import { BarList } from "../../charts/bar-list.js";
import { counted, moment, percent } from "../../data/format.js";
import type { List } from "../../data/request.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useResource } from "../../data/use-resource.js";
import { Button, TwoStepButton } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card } from "../../parts/layout.js";
import { Badge, Failure, Loaded, type Tone } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";

const STATUSES: Record<Version["status"], [Tone, string]> = {
  active: ["good", "In use"],
  shadow: ["plain", "On trial"],
  ready: ["warn", "Waiting for a decision"],
  rejected: ["plain", "Rejected"],
  retired: ["plain", "Retired"],
};

function Trial({ shadow }: { shadow: NonNullable<Version["shadow"]> }): ReactElement {
  const bars = [
    { id: "The version before", value: shadow.current_accuracy, colour: "unexplained" },
    { id: "This version", value: shadow.candidate_accuracy, colour: "place" },
  ].flatMap(({ id, value, colour }) =>
    value === null ? [] : { id, label: id, value, colour, shown: `${percent(value)} right` },
  );
  return (
    <>
      <p className="prose">{shadow.reason}</p>
      {bars.length > 0 && <BarList bars={bars} whole={1} />}
      {shadow.live_cases > 0 && (
        <p className="soft small">
          Tried on {counted(shadow.live_cases, "new case")}, of which it would have changed {shadow.changed_cases}.
        </p>
      )}
    </>
  );
}

function nameOf({ created_at, version }: Version): string {
  return created_at === null ? "The default" : `Version ${version.replace(/^v/, "")}`;
}

function originOf({ created_at, learned_from, promoted_by }: Version): string {
  if (created_at === null) return "What Sababu starts with.";
  return `Learnt from ${counted(learned_from, "review")}, ${moment(created_at)}.${promoted_by ? ` Promoted by ${promoted_by}.` : ""}`;
}

function inWords(version: Version): object {
  return {
    Version: nameOf(version),
    State: STATUSES[version.status][1],
    Origin: originOf(version),
    Trial: version.shadow?.reason,
    Patterns: version.patterns,
  };
}

export function Versions({ onChanged }: { onChanged(): void }): ReactElement {
  const mayChange = useWorkspace().may("agronomist");
  const versions = useResource<List<Version>>("/v1/triage-versions");
  const action = useAction();
  const change = (path: string): void => action.run(() => request("POST", path).then(versions.reload).then(onChanged));
  return (
    <Loaded from={versions}>
      {({ items }) => (
        <Card title="Versions" actions={<ExportButton name="versions" rows={() => items.map(inWords)} />}>
          <Failure of={action} />
          <ol className="divided">
            {items.map((each) => (
              <li key={each.version} className="stack tight">
                <div className="row apart">
                  <h3>
                    {nameOf(each)} <Badge tone={STATUSES[each.status][0]}>{STATUSES[each.status][1]}</Badge>
                  </h3>
                  {mayChange && each.status === "ready" && (
                    <Button
                      look="primary"
                      disabled={action.busy}
                      onClick={() => change(at`/v1/triage-versions/${each.version}/promote`)}
                    >
                      Promote
                    </Button>
                  )}
                  {mayChange && (each.status === "ready" || each.status === "shadow") && (
                    <TwoStepButton
                      label="Reject"
                      question="Really reject?"
                      onConfirm={() => change(at`/v1/triage-versions/${each.version}/reject`)}
                    />
                  )}
                  {mayChange && each.status === "active" && each.parent !== null && (
                    <TwoStepButton
                      label="Roll back"
                      question="Really roll back?"
                      onConfirm={() => change("/v1/triage-versions/rollback")}
                    />
                  )}
                </div>
                <p className="soft small">{originOf(each)}</p>
                {each.shadow && <Trial shadow={each.shadow} />}
              </li>
            ))}
          </ol>
        </Card>
      )}
    </Loaded>
  );
}
