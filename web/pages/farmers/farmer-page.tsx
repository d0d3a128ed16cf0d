import type { ReactElement } from "react";
import type { FarmerTimeline } from "../../../src/server/replies.js";
import { SeriesChart } from "../../charts/series-chart.js";
import { counted, kilograms, longDay, number, words } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { causeName } from "../../parts/cause.js";
import { OptionList, type Options, PrintButton } from "../../parts/controls.js";
import { Card, Figures, Page } from "../../parts/layout.js";
import { Empty, Loaded, Notice } from "../../parts/states.js";
import { Link, navigate, useAddress } from "../../shell/address.js";
import { DiagnosisTable } from "../diagnoses/diagnosis-table.js";
import { ExportDiagnoses } from "../diagnoses/export-diagnoses.js";
import { EpisodeTable } from "../episodes/episode-table.js";
import { PutDeliveryRight } from "../import/put-delivery-right.js";
import { AtTheScale } from "./at-the-scale.js";
import { QualityOverTime } from "./quality-over-time.js";

const SPANS: Options = [
  ["30", "Last 30 days"],
  ["", "Last 90 days"],
  ["366", "Last year"],
];

function commonestCause({ diagnoses }: FarmerTimeline): { cause: string; times: number } | undefined {
  const causes = diagnoses.flatMap(({ finding, scope }) => (scope === "deliveries" ? (finding?.category ?? []) : []));
  const tallies = [...new Set(causes)].map((cause) => ({
    cause,
    times: causes.filter((each) => each === cause).length,
  }));
  return tallies.sort((a, b) => b.times - a.times)[0];
}

function Timeline({ timeline }: { timeline: FarmerTimeline }): ReactElement {
  const { range, deliveries, diagnoses, events, episodes, awaiting } = timeline;
  const { factory_id, farmer_id } = timeline.farmer;
  const graded = deliveries.filter(({ assessed }) => assessed);
  const weighed = deliveries.flatMap(({ date, weight_kg }) => (weight_kg === null ? [] : { date, value: weight_kg }));
  const met = graded.filter(({ poor }) => !poor).length;
  const commonest = commonestCause(timeline);
  return (
    <>
      <Card>
        <Figures
          figures={[
            {
              label: "Leaf delivered",
              value: kilograms(weighed.reduce((sum, { value }) => sum + value, 0) || null),
              note: counted(deliveries.length, "delivery", "deliveries"),
            },
            {
              label: "Met the standard",
              value: graded.length > 0 ? `${met} of ${graded.length}` : "–",
              note: "graded deliveries",
            },
            {
              label: "Commonest cause",
              value: commonest ? causeName(commonest.cause) : "None",
              note: commonest && counted(commonest.times, "diagnosis", "diagnoses"),
            },
          ]}
        />
      </Card>
      {episodes.length > 0 && (
        <Card title="Episodes" note="A shared one is counted over all its farms.">
          <EpisodeTable episodes={episodes} />
        </Card>
      )}
      <QualityOverTime timeline={timeline} />
      <AtTheScale timeline={timeline} />
      {weighed.length > 0 && (
        <Card title="Weight of each delivery, in kg">
          <SeriesChart
            description={`The weights of ${weighed.length} deliveries.`}
            range={range}
            unit=""
            own={weighed}
            height={140}
          />
        </Card>
      )}
      {events.length > 0 && (
        <Card title="Known events">
          <ul className="points">
            {[...new Set(events.map(({ date, kind }) => `${words(kind)}, ${longDay(date)}`))].map((event) => (
              <li key={event}>{event}</li>
            ))}
          </ul>
        </Card>
      )}
      <Card
        title="Diagnoses"
        actions={diagnoses.length > 0 && <ExportDiagnoses filter={{ factory_id, farmer_id, from: range.from }} />}
      >
        {awaiting > 0 && (
          <Notice>
            {counted(awaiting, "poor delivery is", "poor deliveries are")} waiting to be diagnosed. That is done
            overnight, once the farm’s day is complete.
          </Notice>
        )}
        {diagnoses.length > 0 && <DiagnosisTable rows={diagnoses} ofOneFarmer />}
        {diagnoses.length + awaiting === 0 && <Empty icon="review" title="Nothing to explain on these days" />}
      </Card>
      {deliveries.length > 0 && <PutDeliveryRight farmer={timeline.farmer} range={range} />}
      <Card title="Notes from the visit" className="print-only">
        <div className="writing-space" />
      </Card>
    </>
  );
}

export function FarmerPage({ id }: { id: string }): ReactElement {
  const { query, changed } = useAddress();
  const { factory_id, days = "" } = query;
  const timeline = useResource<FarmerTimeline>(withQuery(at`/v1/console/farmers/${id}`, { factory_id, days }));
  const farmer = timeline.data?.farmer;
  const facts = farmer && [
    farmer.collection_point_id,
    farmer.region_id,
    farmer.farm_size_hectares && `${number(farmer.farm_size_hectares, 2)} ha`,
    farmer.altitude_m && `${number(farmer.altitude_m)} m`,
    farmer.phone,
  ];
  return (
    <Page
      name={`Farmer ${id}`}
      eyebrow={farmer?.name ? `Farmer ${id}` : "Farmer"}
      title={farmer?.name ?? id}
      lead={facts?.filter(Boolean).join(" · ")}
      actions={
        farmer && (
          <>
            <div>
              <select
                aria-label="Span of days"
                value={days}
                onChange={(event) => navigate(changed({ days: event.target.value }), { replace: true })}
              >
                <OptionList options={SPANS} />
              </select>
            </div>
            <Link className="button" to={withQuery("/actions", { factory_id, farmer_id: id })}>
              Record a visit
            </Link>
            <PrintButton />
          </>
        )
      }
    >
      <Loaded from={timeline}>{(loaded) => <Timeline timeline={loaded} />}</Loaded>
    </Page>
  );
}
