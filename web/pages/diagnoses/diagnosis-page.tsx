import type { ReactElement, ReactNode } from "react";
import type { DiagnosisView } from "../../../src/server/replies.js";
import { at } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { useConditionName } from "../../parts/cause.js";
import { PrintButton } from "../../parts/controls.js";
import { Card, Page } from "../../parts/layout.js";
import { Loaded } from "../../parts/states.js";
import { Link, useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { ReviewChoices } from "../review/review-choices.js";
import { CaseDetails } from "./case-details.js";
import { CaseSubject } from "./case-subject.js";
import { AddPhotos } from "./photo-evidence.js";
import { groundsOf, verdictOf } from "./verdict.js";
import { VerdictFacts } from "./verdict-facts.js";

export function DiagnosisPage({ id }: { id: string }): ReactElement {
  const { may } = useWorkspace();
  const conditionName = useConditionName();
  const diagnosis = useResource<DiagnosisView>(at`/v1/console/diagnoses/${id}`);
  const { data } = diagnosis;
  const forEpisode = useAddress().query.review === "episode";
  const reviewed = (): void => {
    diagnosis.reload();
    scrollTo(0, 0);
  };
  const reviewCard = (view: DiagnosisView): ReactNode =>
    may("agronomist") &&
    !view.analysis.superseded_by &&
    !view.analysis.withdrawn_at && (
      <Card
        title="Your review"
        note="It stands on every page and list, and Sababu learns from it."
        className="screen-only"
      >
        <ReviewChoices
          key={view.analysis.feedback.map(({ id, timestamp }) => id + timestamp).join()}
          analysis={view.analysis}
          episode={view.episode}
          coverAtFirst={forEpisode}
          onReviewed={reviewed}
        />
      </Card>
    );
  return (
    <Page
      name="Diagnosis"
      eyebrow={data && <CaseSubject view={data} />}
      title={data ? verdictOf(data.analysis, conditionName) : "Diagnosis"}
      lead={data && groundsOf(data.analysis, conditionName)}
      actions={
        data && (
          <>
            {may("agronomist", "manager") && data.deliveries.length > 0 && !data.analysis.withdrawn_at && (
              <Link className="button" to={at`/slips/${id}`}>
                Slip for the farmer
              </Link>
            )}
            <PrintButton />
          </>
        )
      }
    >
      <Loaded from={diagnosis}>
        {(view) => (
          <>
            <VerdictFacts analysis={view.analysis} />
            {forEpisode && reviewCard(view)}
            <CaseDetails view={view} onChanged={diagnosis.reload} />
            {!forEpisode && reviewCard(view)}
            {may("agronomist", "manager") && view.deliveries[0] && (
              <AddPhotos delivery={view.deliveries[0]} onAdded={diagnosis.reload} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
