import { type ReactElement, useState } from "react";
import type { Metrics, PatternReport, WeeklyReport } from "../../../src/server/replies.js";
import { counted, number, percent } from "../../data/format.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useResource } from "../../data/use-resource.js";
import { Cause, causeName } from "../../parts/cause.js";
import { Button } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card, type Figure, Figures, Page } from "../../parts/layout.js";
import { Badge, Empty, Failure, Loaded, Notice } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { Versions } from "./versions.js";

type Rate = Metrics["correction_rate"];
type CategoryRates = Metrics["versions"][number]["categories"][number];

const DISAGREEMENTS_SHOWN = 10;

function figureOf(label: string, { rate, cases, interval }: Rate): Figure {
  const note = interval ? (
    <>
      Of {counted(cases, "review")}
      <br />
      Likely {percent(interval[0])} to {percent(interval[1])}
    </>
  ) : (
    "No reviews yet"
  );
  return { label, value: percent(rate), note };
}

const share = ({ rate, cases }: Rate): ReactElement => <Lines below={`of ${number(cases)}`}>{percent(rate)}</Lines>;

const CATEGORY_COLUMNS: Column<CategoryRates>[] = [
  { heading: "Cause", cell: (row) => <Cause cause={row.category} /> },
  { heading: "Right when named", kind: "number", cell: (row) => share(row.precision) },
  { heading: "Found when present", kind: "number", cell: (row) => share(row.recall) },
];

function Agreement({ metrics }: { metrics: Metrics }): ReactElement {
  const { desk, verified, random_sample } = metrics.agreement;
  const categories = metrics.versions.find(({ version }) => version === metrics.active_version)?.categories ?? [];
  return (
    <>
      {metrics.alerts.map(({ kind, message }) => (
        <Notice key={message} tone={kind === "candidate_ready" ? "good" : "warn"}>
          {message}
        </Notice>
      ))}
      <Card
        title="How often reviewers agree with Sababu"
        note="The queue favours hard cases, so the random sample is the fair figure."
      >
        <Figures
          figures={[
            figureOf("In the random sample", random_sample),
            figureOf("Reviewed at a desk", desk),
            figureOf("Checked in field or lab", verified),
            figureOf("Corrected", metrics.correction_rate),
          ]}
        />
        {categories.length > 0 && (
          <details>
            <summary>By cause</summary>
            <Table name="Agreement by cause" columns={CATEGORY_COLUMNS} rows={categories} grid />
          </details>
        )}
      </Card>
    </>
  );
}

function inWords(pattern: PatternReport["patterns"][number]): object {
  return {
    Diagnosed: causeName(pattern.from),
    "Corrected to": causeName(pattern.to),
    Pattern: pattern.description,
    Corrections: pattern.corrections,
    Agreeing: percent(pattern.agreement),
    Verified: pattern.verified,
  };
}

function PatternList({ patterns, emerging, disagreements }: PatternReport): ReactElement {
  const all = [...patterns, ...emerging];
  return (
    <>
      <Card
        title="Patterns in the corrections"
        actions={all.length > 0 && <ExportButton name="patterns" rows={() => all.map(inWords)} />}
      >
        {all.length === 0 && (
          <Empty icon="technique" title="No pattern yet">
            One appears when several corrections say the same thing.
          </Empty>
        )}
        <ul className="divided">
          {all.map((pattern) => (
            <li key={pattern.id} className="stack tight">
              <div className="row">
                <Cause cause={pattern.from} /> <span className="soft">corrected to</span> <Cause cause={pattern.to} />
                {emerging.includes(pattern) && <Badge>Too few to be sure</Badge>}
              </div>
              <p className="prose">{pattern.description}</p>
              <p className="row small">
                <span className="soft">
                  {counted(pattern.corrections, "correction")}, {percent(pattern.agreement)} agreeing,{" "}
                  {number(pattern.verified)} verified.
                </span>
                {pattern.diagnosis_ids.slice(0, 3).map((id, index) => (
                  <Link key={id} to={at`/diagnoses/${id}`}>
                    Example {index + 1}
                  </Link>
                ))}
              </p>
            </li>
          ))}
        </ul>
      </Card>
      {disagreements.length > 0 && (
        <Card title="Where reviewers disagree" note={counted(disagreements.length, "diagnosis", "diagnoses")}>
          <ul className="points">
            {disagreements.slice(0, DISAGREEMENTS_SHOWN).map(({ diagnosis_id, votes }) => (
              <li key={diagnosis_id}>
                <Link to={at`/diagnoses/${diagnosis_id}`}>
                  {votes.map((vote) => `${vote.agronomist_id}: ${causeName(vote.category).toLowerCase()}`).join("; ")}
                </Link>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export function LearningPage(): ReactElement {
  const { may } = useWorkspace();
  const action = useAction();
  const [run, setRun] = useState<WeeklyReport | null>(null);
  const metrics = useResource<Metrics>("/v1/learning/metrics");
  const patterns = useResource<PatternReport>("/v1/learning/patterns");
  const reload = (): void => {
    metrics.reload();
    patterns.reload();
  };
  const learn = (): void =>
    action.run(() => request<WeeklyReport>("POST", "/v1/learning/run").then(setRun).then(reload));
  return (
    <Page
      title="Learning"
      lead="Sababu learns a new version of its reasoning from corrections. That version is tried in the background, and changes no diagnosis until a person promotes it."
      actions={
        may("agronomist") && (
          <Button disabled={action.busy} onClick={learn}>
            {action.busy ? "Learning…" : "Learn from reviews now"}
          </Button>
        )
      }
    >
      <Failure of={action} />
      {run && (
        <Notice>
          Read {counted(run.reviews, "review")}. {run.note}
        </Notice>
      )}
      <Loaded from={metrics}>{(loaded) => <Agreement metrics={loaded} />}</Loaded>
      <Loaded from={patterns}>{(loaded) => <PatternList {...loaded} />}</Loaded>
      <Versions key={run?.ran_at} onChanged={reload} />
    </Page>
  );
}
