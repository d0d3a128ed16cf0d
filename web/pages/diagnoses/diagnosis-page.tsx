import type { ReactElement } from "react";
import type { DiagnosisView } from "../../../src/server/console/diagnosis-view.js";
import { at } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { useConditionName } from "../../parts/cause.js";
import { PrintButton } from "../../parts/controls.js";
import { Card, Page } from "../../parts/layout.js";
import { Loaded } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";
import { ReviewChoices } from "../review/review-choices.js";
import { CaseDetails } from "./case-details.js";
import { CaseSubject } from "./case-subject.js";
import { AddPhotos } from "./photo-evidence.js";
import { verdictOf } from "./verdict.js";
import { VerdictFacts } from "./verdict-facts.js";

export function DiagnosisPage({ id }: { id: string }): ReactElement {
  const { may } = useWorkspace();
  const conditionName = useConditionName();
  const diagnosis = useResource<DiagnosisView>(at`/v1/console/diagnoses/${id}`);
  const { data } = diagnosis;
  const reviewed = (): void => {
    diagnosis.reload();
    scrollTo(0, 0);
  };
  return (
    <Page
      name="Diagnosis"
      eyebrow={data && <CaseSubject view={data} />}
      title={data ? verdictOf(data.analysis, conditionName) : "Diagnosis"}
      lead={data?.analysis.diagnosis?.details ?? data?.analysis.evidence_summary}
      actions={data && <PrintButton />}
    >
      <Loaded from={diagnosis}>
        {(view) => (
          <>
            <VerdictFacts analysis={view.analysis} />
            <CaseDetails view={view} />
            {may("agronomist") && !view.analysis.superseded_by && !view.analysis.withdrawn_at && (
              <Card
                title="Your review"
                note="It is shown beside the diagnosis, and Sababu learns from it."
                className="screen-only"
              >
                <ReviewChoices analysis={view.analysis} onReviewed={reviewed} />
              </Card>
            )}
            {may("agronomist", "manager") && view.deliveries[0] && (
              <AddPhotos delivery={view.deliveries[0]} onAdded={diagnosis.reload} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
