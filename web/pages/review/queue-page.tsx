import { type ReactElement, useRef, useState } from "react";
import type { DiagnosisView, QueueItem } from "../../../src/server/replies.js";
import type { List } from "../../data/request.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { usePause } from "../../data/use-pause.js";
import { useResource } from "../../data/use-resource.js";
import { useConditionName } from "../../parts/cause.js";
import { Button } from "../../parts/controls.js";
import { Card, Page } from "../../parts/layout.js";
import { Badge, Empty, Failure, Loaded } from "../../parts/states.js";
import { Link } from "../../shell/address.js";
import { CaseDetails } from "../diagnoses/case-details.js";
import { CaseSubject } from "../diagnoses/case-subject.js";
import { groundsOf, verdictOf } from "../diagnoses/verdict.js";
import { VerdictFacts } from "../diagnoses/verdict-facts.js";
import { ReviewChoices } from "./review-choices.js";

const CASES_A_ROUND = 20;

/** `outcome` is null for a case that was skipped. */
type Seen = { id: string; outcome: string | null };

type QueuedCaseProps = { item: QueueItem; afterVerdict: boolean; onSeen(seen: Seen): void };

function QueuedCase({ item, afterVerdict, onSeen }: QueuedCaseProps): ReactElement {
  const held = usePause(afterVerdict);
  const conditionName = useConditionName();
  const { analysis } = item;
  const details = useResource<DiagnosisView>(at`/v1/console/diagnoses/${analysis.id}`);
  return (
    <>
      <Card>
        <div className="stack tight">
          <p className="eyebrow">{details.data ? <CaseSubject view={details.data} /> : "\u00a0"}</p>
          <h2 className="verdict">{verdictOf(analysis, conditionName)}</h2>
          <p className="soft prose">{groundsOf(analysis, conditionName)}</p>
          <VerdictFacts analysis={analysis} />
          {item.reasons.length > 0 && <p className="soft small">In the queue: {item.reasons.join("; ")}.</p>}
        </div>
        <ReviewChoices
          analysis={analysis}
          episode={item.episode}
          coverAtFirst={item.episode?.farms === 1}
          held={held}
          onReviewed={(outcome) => onSeen({ id: analysis.id, outcome })}
          onSkip={() => onSeen({ id: analysis.id, outcome: null })}
        />
      </Card>
      <Loaded from={details}>{(view) => <CaseDetails view={view} onChanged={details.reload} />}</Loaded>
    </>
  );
}

function Round({ items, onFinished }: List<QueueItem> & { onFinished(): void }): ReactElement {
  const [seen, setSeen] = useState<Seen[]>([]);
  const item = items[seen.length];
  const last = seen.at(-1);
  const position = useRef<HTMLDivElement>(null);
  // The button that was pressed goes with its case, and would take the keyboard's place on the page with it.
  const next = (one: Seen): void => {
    setSeen([...seen, one]);
    position.current?.focus();
  };
  const action = useAction();
  const undo = ({ id }: Seen): void =>
    action.run(async () => {
      await request("DELETE", at`/v1/analyses/${id}/feedback`);
      setSeen((all) =>
        all.slice(
          0,
          all.findIndex((each) => each.id === id),
        ),
      );
      position.current?.focus();
    });
  if (items.length === 0) {
    return (
      <Card>
        <Empty icon="review" title="Nothing is waiting">
          New diagnoses that are worth a look will appear here.
        </Empty>
      </Card>
    );
  }
  return (
    <>
      <div className="row apart" role="status" ref={position} tabIndex={-1}>
        <strong>{item ? `Case ${seen.length + 1} of ${items.length}` : "Round finished"}</strong>
        {last?.outcome && (
          <span className="row">
            <Badge tone="good">{last.outcome}</Badge>
            <Link to={at`/diagnoses/${last.id}`}>Change it</Link>
            <Button look="quiet" disabled={action.busy} onClick={() => undo(last)}>
              Undo
            </Button>
          </span>
        )}
      </div>
      <Failure of={action} />
      {item ? (
        <QueuedCase key={item.analysis.id} item={item} afterVerdict={Boolean(last?.outcome)} onSeen={next} />
      ) : (
        <Card>
          <Empty
            icon="review"
            title="Thank you"
            actions={
              <Button look="primary" onClick={onFinished}>
                Look for more
              </Button>
            }
          >
            You reviewed {seen.filter(({ outcome }) => outcome).length} of {items.length}. Sababu learns from reviews
            once a week.
          </Empty>
        </Card>
      )}
    </>
  );
}

export function QueuePage(): ReactElement {
  const queue = useResource<List<QueueItem>>(`/v1/review-queue?limit=${CASES_A_ROUND}`);
  return (
    <Page title="Review" lead="Where your word counts most.">
      <Loaded from={queue.loading ? { ...queue, data: undefined } : queue}>
        {(loaded) => <Round {...loaded} onFinished={queue.reload} />}
      </Loaded>
    </Page>
  );
}
