import type { ReactElement, ReactNode } from "react";
import type { Analysis, Finding } from "../../../src/domain/analysis.js";
import type { DiagnosisView } from "../../../src/server/replies.js";
import { capitalised, chance, counted, daySpan, moment, number, shortDay, words } from "../../data/format.js";
import { at } from "../../data/request.js";
import { rejectionWords, weighedKg, weightsByName } from "../../data/weighing.js";
import { Cause, causeColour, useConditionName } from "../../parts/cause.js";
import { Card, Facts } from "../../parts/layout.js";
import { Passages } from "../../parts/passages.js";
import { Notice } from "../../parts/states.js";
import { Link } from "../../shell/address.js";
import { DiagnosisTable } from "./diagnosis-table.js";
import { AgainstNormal, Alternatives, DaysBefore, FarmTrend } from "./evidence-pictures.js";
import { ModelWords } from "./model-words.js";
import { PhotoEvidence } from "./photo-evidence.js";
import { Reviews } from "./reviews.js";
import { wouldSettle } from "./verdict.js";
import { costOf } from "./verdict-facts.js";

function EvidencePoints({ finding }: { finding: Finding }): ReactElement {
  return (
    <ul className={`points ${causeColour(finding.category)}`}>
      {[...new Set(finding.evidence.map(({ text }) => text))].map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

function Findings({ analysis: { diagnosis, secondary_diagnoses, standing } }: { analysis: Analysis }): ReactNode {
  const conditionName = useConditionName();
  if (!diagnosis && secondary_diagnoses.length === 0) return null;
  return (
    <Card
      title={diagnosis && standing.category === diagnosis.category ? "What points to it" : "What the records suggested"}
    >
      <div className="divided">
        {diagnosis && <EvidencePoints finding={diagnosis} />}
        {secondary_diagnoses.map((finding) => (
          <div key={`${finding.category} ${finding.condition}`} className="stack tight">
            <h3>
              <Cause
                cause={finding.category}
                label={`${capitalised(conditionName(finding.condition))} may have played a part (${chance(finding.confidence)})`}
              />
            </h3>
            <p className="soft">
              {finding.details} {costOf(finding) && `If so, it cost ${costOf(finding)}.`}
            </p>
            <EvidencePoints finding={finding} />
          </div>
        ))}
      </div>
    </Card>
  );
}

function Deliveries({ deliveries }: Pick<DiagnosisView, "deliveries">): ReactNode {
  if (deliveries.length === 0) return null;
  return (
    <Card title={deliveries.length === 1 ? "The delivery" : "The deliveries"}>
      <div className="divided">
        {deliveries.map((delivery) => (
          <Facts
            key={delivery.delivery_id}
            facts={{
              Delivered: `${shortDay(delivery.delivered_at)} ${delivery.delivered_at.slice(11, 16).replace("00:00", "")}`,
              Ticket: delivery.delivery_id,
              Brought: weighedKg(delivery.brought_kg),
              "Taken off": delivery.deductions_kg && (weightsByName(delivery.deductions_kg) || "Nothing"),
              "Of that, off everyone": weightsByName(delivery.standard_deductions_kg),
              [delivery.deductions_kg ? "Net weight" : "Weight"]: weighedKg(delivery.weight_kg),
              Rejected: rejectionWords(delivery),
              "By grade": weightsByName(delivery.grades_kg),
              "Primary leaf": delivery.primary_percentage !== null && `${number(delivery.primary_percentage, 1)}%`,
              Score: delivery.quality_score,
              Grade: delivery.grade,
              Counted: delivery.counted_at === "collection_point" && "For the whole lorry",
              Round: typeof delivery.round_days === "number" && counted(delivery.round_days, "day"),
              "Price a kg": typeof delivery.price_per_kg === "number" && number(delivery.price_per_kg, 2),
              Route: delivery.route_id,
              Grader: delivery.grader_id,
              "Grader saw": delivery.quality_issues.map(words).join(", "),
              Note: delivery.notes,
            }}
          />
        ))}
      </div>
    </Card>
  );
}

function WouldSettle({ analysis }: { analysis: Analysis }): ReactNode {
  const wanted = wouldSettle(analysis);
  if (wanted.length === 0 || analysis.standing.basis !== null) return null;
  return (
    <Card title="What would settle it">
      <ul className="points">
        {wanted.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Card>
  );
}

function Reasoning({ analysis }: { analysis: Analysis }): ReactElement {
  const { diagnosis, metadata, triage } = analysis;
  const reasoner = diagnosis?.reasoned_by ?? "evidence";
  return (
    <Card title="Who reasoned">
      <p>
        {reasoner === "evidence"
          ? "Worked out from the records alone, with no language model."
          : `The language model ${reasoner}, from the evidence on this page.`}
      </p>
      {metadata.degraded?.map(({ part, reason }) => (
        <Notice key={`${part} ${reason}`}>
          {words(part)} could not help: {reason}
        </Notice>
      ))}
      <details>
        <summary>More detail</summary>
        <Facts
          facts={{
            "First look": triage?.reasoning,
            Checked: metadata.analyzers_completed.map(words).join(", "),
            "Could not check": metadata.analyzers_failed.map(words).join(", "),
            Version: triage?.version,
            Made: moment(analysis.created_at),
            Revises: analysis.supersedes && (
              <Link to={at`/diagnoses/${analysis.supersedes}`}>An earlier diagnosis</Link>
            ),
          }}
        />
      </details>
    </Card>
  );
}

/** A diagnosis and all that it rests on. */
export function CaseDetails({ view, onChanged }: { view: DiagnosisView; onChanged(): void }): ReactElement {
  const { analysis, picture, deliveries, related, related_total, episode } = view;
  const { diagnosis } = analysis;
  const cited = [diagnosis, ...analysis.secondary_diagnoses].flatMap((finding) => finding?.citations ?? []);
  const passages = [...new Map(cited.map((passage) => [passage.text, passage])).values()];
  const weather = picture && picture.weather.length > 0 && <DaysBefore days={picture.weather} />;
  const isWeather = diagnosis?.category === "weather";
  return (
    <>
      {analysis.superseded_by && (
        <Notice tone="warn">
          Records that came in later changed this verdict.{" "}
          <Link to={at`/diagnoses/${analysis.superseded_by}`}>Read the revised diagnosis</Link>
        </Notice>
      )}
      {analysis.withdrawn_at && (
        <Notice tone="warn">This was withdrawn: the records or the diagnoses that it rested on were corrected.</Notice>
      )}
      <Reviews analysis={analysis} />
      {episode && (episode.diagnoses > 1 || episode.outbreak) && (
        <p>
          Part of <Link to={at`/episodes/${episode.id}`}>one episode</Link>: {counted(episode.diagnoses, "case")} on{" "}
          {counted(episode.farms, "farm")}, {daySpan(episode)}.
        </p>
      )}
      <div className="with-aside">
        <div className="stack">
          <WouldSettle analysis={analysis} />
          <Findings analysis={analysis} />
          {analysis.scope === "farmer" && <FarmTrend analysis={analysis} />}
          {isWeather && weather}
          <AgainstNormal view={view} />
          {!isWeather && weather}
          <PhotoEvidence deliveries={deliveries} onChanged={onChanged} />
          {related.length > 0 && (
            <Card title={analysis.scope === "deliveries" ? "Diagnosed along with it" : "The cases behind it"}>
              <DiagnosisTable rows={related} ofOneFarmer={analysis.farmer_id !== null} brief />
              {related_total > related.length && (
                <p className="soft small">
                  {related.length} of {number(related_total)} are shown here.
                </p>
              )}
            </Card>
          )}
          {passages.length > 0 && (
            <Card title="From the library">
              <Passages passages={passages} />
            </Card>
          )}
        </div>
        <div className="stack">
          {picture && <Alternatives alternatives={picture.alternatives} />}
          <Deliveries deliveries={deliveries} />
          <Reasoning analysis={analysis} />
          <ModelWords analysis={analysis} />
        </div>
      </div>
    </>
  );
}
