import type { ReactElement } from "react";
import type { DiagnosisRow } from "../../../src/server/replies.js";
import { chance, kilograms, longDay } from "../../data/format.js";
import { at } from "../../data/request.js";
import { Cause, causeName, SeverityMark, useTroubleName } from "../../parts/cause.js";
import { FarmerLink } from "../../parts/places.js";
import { Badge } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";

const SCOPES: Record<DiagnosisRow["scope"], string | null> = {
  deliveries: null,
  farmer: "Trend over weeks",
  collection_point: "Whole collection point",
  region: "Whole region",
};

const BASES = { desk: null, field: "in the field", lab: "by a laboratory" };

function Review({ review }: { review: NonNullable<DiagnosisRow["review"]> }): ReactElement {
  const { corrected_from, basis, clash } = review;
  const facts = [corrected_from && `was ${causeName(corrected_from).toLowerCase()}`, BASES[basis], clash && "disputed"];
  return (
    <Lines below={facts.filter(Boolean).join(" · ")}>
      {corrected_from === null ? <Badge tone="good">Confirmed</Badge> : <Badge>Corrected</Badge>}
    </Lines>
  );
}

function Subject({ row }: { row: DiagnosisRow }): ReactElement {
  const place = row.collection_point_id ?? row.region_id;
  if (row.farmer_id === null) return <span>{place ?? "The factory"}</span>;
  return (
    <Lines below={[row.farmer_name && row.farmer_id, place].filter(Boolean).join(" · ")}>
      <FarmerLink factory_id={row.factory_id} farmer_id={row.farmer_id} name={row.farmer_name} />
    </Lines>
  );
}

function kindOf({ finding, scope, review }: DiagnosisRow): string {
  const cause =
    finding?.condition &&
    causeName(finding.category) + (finding.category === "soil" && review?.basis !== "lab" ? ", suspected" : "");
  return [cause, SCOPES[scope]].filter(Boolean).join(" · ");
}

type DiagnosisTableProps = {
  rows: DiagnosisRow[];
  /** The column that would name the farmer says what was seen instead. */
  ofOneFarmer?: boolean;
  /** For a narrow card. */
  brief?: boolean;
};

export function DiagnosisTable({ rows, ofOneFarmer = false, brief = false }: DiagnosisTableProps): ReactElement {
  const troubleName = useTroubleName();
  const columns: Column<DiagnosisRow>[] = [
    {
      heading: "Finding",
      cell: (row) => (
        <div className="finding">
          <Lines below={kindOf(row)}>
            <Link to={at`/diagnoses/${row.id}`}>
              <Cause cause={row.cause} label={row.finding ? troubleName(row.finding) : undefined} />
            </Link>
          </Lines>
        </div>
      ),
    },
    ofOneFarmer
      ? { heading: "What was seen", kind: "wide", cell: (row) => !brief && <span className="soft">{row.summary}</span> }
      : { heading: "Where", kind: "wide", cell: (row) => <Subject row={row} /> },
    { heading: "Date", cell: (row) => longDay(row.window.to) },
    { heading: "Severity", cell: ({ finding }) => !brief && finding && <SeverityMark severity={finding.severity} /> },
    { heading: "Sure", kind: "number", cell: ({ finding }) => finding?.confidence && chance(finding.confidence) },
    { heading: "Leaf", kind: "number", cell: (row) => row.weight_kg !== null && kilograms(row.weight_kg) },
    { heading: "Review", kind: "wide", cell: ({ review }) => review && <Review review={review} /> },
  ];
  return <Table name="Diagnoses" columns={columns} rows={rows} />;
}
