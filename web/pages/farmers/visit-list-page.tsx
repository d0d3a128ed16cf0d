import type { ReactElement } from "react";
import { DEFAULT_FACTORY } from "../../../src/domain/delivery.js";
import type { VisitLine, VisitList } from "../../../src/server/replies.js";
import { capitalised, chance, counted, daySpan, kilograms, shortDay } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { Cause, causeName, SeverityMark, useTroubleName } from "../../parts/cause.js";
import { PrintButton } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card, Page } from "../../parts/layout.js";
import { FarmerLink } from "../../parts/places.js";
import { Empty, Loaded } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";

function certaintyOf({ confidence, category }: VisitLine): string {
  if (confidence === null) return "Named by a reviewer";
  return category === "soil" ? "Suspected, until a soil test" : `${chance(confidence)} sure`;
}

function Problem({ line }: { line: VisitLine }): ReactElement {
  const troubleName = useTroubleName();
  return (
    <div className="finding">
      <Lines
        below={[line.outbreak ? "Outbreak" : line.condition && causeName(line.category), certaintyOf(line)]
          .filter(Boolean)
          .join(" · ")}
      >
        <Link to={at`/episodes/${line.episode_id}`}>
          <Cause cause={line.category} label={troubleName(line)} />
        </Link>
      </Lines>
    </div>
  );
}

const SO_FAR: Column<VisitLine>[] = [
  { heading: "Problem", kind: "wide", cell: (line) => <Problem line={line} /> },
  { heading: "Severity", cell: (line) => <SeverityMark severity={line.severity} /> },
  {
    heading: "Seen",
    cell: ({ diagnoses, first_seen, last_seen }) => (
      <Lines
        below={first_seen === last_seen ? shortDay(last_seen) : `${shortDay(first_seen)} – ${shortDay(last_seen)}`}
      >
        {diagnoses === 1 ? "Once" : `${diagnoses} times`}
      </Lines>
    ),
  },
  { heading: "Leaf", kind: "number", cell: (line) => line.weight_kg > 0 && kilograms(line.weight_kg) },
];

const SHARED: Column<VisitLine>[] = [
  ...SO_FAR,
  { heading: "Reach", kind: "number", cell: (line) => line.farms > 0 && counted(line.farms, "farm") },
];

function Lists({ list, factory_id }: { list: VisitList; factory_id: string }): ReactElement {
  const shared = list.lines.filter((line) => line.farmer_id === null);
  const farms = list.lines.filter((line) => line.farmer_id !== null);
  const columns: Column<VisitLine>[] = [
    {
      heading: "Farm",
      cell: ({ farmer_id, name, phone }) => (
        <Lines below={[name && farmer_id, phone].filter(Boolean).join(" · ")}>
          <strong>
            <FarmerLink factory_id={factory_id} farmer_id={farmer_id ?? ""} name={name} />
          </strong>
        </Lines>
      ),
    },
    ...SO_FAR,
    { heading: "Visited", kind: "print-only", cell: () => <span className="tick-box" /> },
  ];
  return (
    <>
      {shared.length > 0 && (
        <Card title="Shared by the area" note="These are no one farmer’s doing.">
          <Table name="Shared problems" columns={SHARED} rows={shared} />
        </Card>
      )}
      <Card
        title={
          farms.length > 0
            ? `${counted(new Set(farms.map((line) => line.farmer_id)).size, "farm")} worth a visit`
            : "Farms worth a visit"
        }
        note="Each is a likely cause to look into together, not a finding of fault."
      >
        {farms.length > 0 ? (
          <Table name="Farms" columns={columns} rows={farms} />
        ) : (
          <Empty icon="place" title="No farm here needs a visit" />
        )}
      </Card>
    </>
  );
}

export function VisitListPage(): ReactElement {
  const { factory_id = DEFAULT_FACTORY, collection_point_id, to } = useAddress().query;
  const visits = useResource<VisitList>(withQuery("/v1/console/visits", { factory_id, collection_point_id, to }));
  const { data } = visits;
  const troubleName = useTroubleName();
  const inWords = (line: VisitLine): object => ({
    ...{ Farmer: line.farmer_id ?? "Shared", Name: line.name, Phone: line.phone },
    ...{ Cause: causeName(line.category), Problem: troubleName(line), Severity: capitalised(line.severity) },
    ...{
      "First seen": line.first_seen,
      "Last seen": line.last_seen,
      Cases: line.diagnoses,
      Farms: line.farms,
      Kg: line.weight_kg,
    },
  });
  return (
    <Page
      eyebrow={<Link to={withQuery("/visits", { to })}>Visit lists</Link>}
      title={collection_point_id ?? "Farms with no collection point"}
      lead={data && `${daySpan(data.recent)}. One line for each open episode, the most pressing first.`}
      actions={
        data && (
          <>
            <Link className="button" to={withQuery("/slips", { factory_id, collection_point_id, to })}>
              Slips for farmers
            </Link>
            <ExportButton name="visit list" rows={() => data.lines.map(inWords)} />
            <PrintButton />
          </>
        )
      }
    >
      <Loaded from={visits}>{(list) => <Lists list={list} factory_id={factory_id} />}</Loaded>
    </Page>
  );
}
