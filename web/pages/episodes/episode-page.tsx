import type { ReactElement } from "react";
import type { DiagnosisList, EpisodeDetail, EpisodeFarm } from "../../../src/server/replies.js";
import { counted, daySpan, kilograms, longDay, number, words } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { Cause, SeverityMark, useTroubleName } from "../../parts/cause.js";
import { PrintButton } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card, Figures, Page } from "../../parts/layout.js";
import { FarmerLink } from "../../parts/places.js";
import { Loaded } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { DiagnosisTable } from "../diagnoses/diagnosis-table.js";
import { ReviewNotice } from "../diagnoses/reviews.js";
import { EpisodeState, kindOf, whereOf } from "./episode-table.js";

function Farms({ episode: { factory_id, farm_list } }: { episode: EpisodeDetail }): ReactElement {
  const columns: Column<EpisodeFarm>[] = [
    {
      heading: "Farm",
      cell: ({ farmer_id, farmer_name }) => (
        <Lines below={farmer_name && farmer_id}>
          <FarmerLink factory_id={factory_id} farmer_id={farmer_id} name={farmer_name} />
        </Lines>
      ),
    },
    { heading: "Seen", cell: (farm) => daySpan({ from: farm.first_seen, to: farm.last_seen }) },
    { heading: "Cases", kind: "number", cell: (farm) => number(farm.diagnoses) },
    { heading: "Leaf", kind: "number", cell: (farm) => farm.weight_kg > 0 && kilograms(farm.weight_kg) },
  ];
  const inWords = (farm: EpisodeFarm): object => ({
    ...{ Farmer: farm.farmer_id, Name: farm.farmer_name, "First seen": farm.first_seen, "Last seen": farm.last_seen },
    ...{ Cases: farm.diagnoses, Kg: farm.weight_kg },
  });
  return (
    <Card
      title={counted(farm_list.length, "farm")}
      note="Every farm that it has had, in the order in which they showed it."
      actions={<ExportButton name="farms" rows={() => farm_list.map(inWords)} />}
    >
      <Table name="Farms" columns={columns} rows={farm_list} />
    </Card>
  );
}

function Cases({ episode }: { episode: EpisodeDetail }): ReactElement {
  const cases = useResource<DiagnosisList>(withQuery("/v1/console/diagnoses", { episode_id: episode.id }));
  return (
    <Loaded from={cases}>
      {({ items, total }) => (
        <Card title="Cases">
          <DiagnosisTable rows={items} ofOneFarmer={episode.farmer_id !== null} />
          {total.count > items.length && (
            <p>
              These are the latest {items.length}.{" "}
              <Link to={withQuery("/diagnoses", { episode_id: episode.id })}>See all {number(total.count)}</Link>
            </p>
          )}
        </Card>
      )}
    </Loaded>
  );
}

function Course({ episode }: { episode: EpisodeDetail }): ReactElement {
  const { may } = useWorkspace();
  const { factory_id, farmer_id, collection_point_id, visits, reviews } = episode;
  const subject = farmer_id === null ? { collection_point_id } : { farmer_id };
  return (
    <>
      <div className="row verdict-facts">
        <Cause cause={episode.category} label={kindOf(episode)} />
        <SeverityMark severity={episode.severity} named />
        <EpisodeState episode={episode} />
      </div>
      {reviews.map((review) => (
        <ReviewNotice key={`${review.id} ${review.analysis_id}`} review={review} />
      ))}
      <Card>
        <Figures
          figures={[
            {
              label: "Poor leaf",
              value: kilograms(episode.weight_kg || null),
              note: counted(episode.deliveries, "delivery", "deliveries"),
            },
            { label: "Cases", value: number(episode.diagnoses), note: `on ${counted(episode.farms, "farm")}` },
            {
              label: "Visits",
              value: number(visits.length),
              note: visits.map(({ kind, date }) => `${words(kind)}, ${longDay(date)}`).join("; "),
            },
          ]}
        />
        <div className="row screen-only">
          {may("agronomist") && (
            <Link className="button" to={withQuery(at`/diagnoses/${episode.analysis_id}`, { review: "episode" })}>
              Review this episode
            </Link>
          )}
          {may("agronomist", "manager") && (farmer_id ?? collection_point_id) !== null && (
            <Link className="button" to={withQuery("/actions", { factory_id, ...subject })}>
              Record a visit
            </Link>
          )}
        </div>
      </Card>
      {farmer_id === null && <Farms episode={episode} />}
      <Cases episode={episode} />
    </>
  );
}

export function EpisodePage({ id }: { id: string }): ReactElement {
  const troubleName = useTroubleName();
  const episode = useResource<EpisodeDetail>(at`/v1/episodes/${id}`);
  const { data } = episode;
  const name = data?.farmer_id && data.farm_list[0]?.farmer_name;
  return (
    <Page
      name="Episode"
      eyebrow={<Link to="/episodes">Episodes</Link>}
      title={data ? `${troubleName(data)}${data.outbreak ? ": an outbreak" : ""}` : "Episode"}
      lead={data && [name, whereOf(data), daySpan(data)].filter(Boolean).join(" · ")}
      actions={data && <PrintButton />}
    >
      <Loaded from={episode}>{(loaded) => <Course episode={loaded} />}</Loaded>
    </Page>
  );
}
