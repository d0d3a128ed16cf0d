import type { ReactElement } from "react";
import type { Episode } from "../../../src/server/replies.js";
import { counted, daySpan, kilograms, shortDay } from "../../data/format.js";
import { at } from "../../data/request.js";
import { Cause, causeName, SeverityMark, useTroubleName } from "../../parts/cause.js";
import { FarmerLink } from "../../parts/places.js";
import { Badge } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";

export function whereOf({ scope, farmer_id, collection_point_id, region_id, grader_id }: Episode): string {
  return {
    farmer: `Farm ${farmer_id}`,
    collection_point: collection_point_id ?? "",
    region: `${region_id} region`,
    grader: `Grader ${grader_id}`,
    factory: "The whole factory",
  }[scope];
}

export function kindOf({ outbreak, category, basis }: Episode): string {
  if (outbreak) return "Outbreak";
  return causeName(category) + (category === "soil" && basis !== "lab" ? ", suspected" : "");
}

export function EpisodeState({ episode: { resolved_on } }: { episode: Episode }): ReactElement {
  return resolved_on === null ? (
    <Badge tone="warn">Open</Badge>
  ) : (
    <Badge tone="good">Over by {shortDay(resolved_on)}</Badge>
  );
}

function Where({ episode }: { episode: Episode }): ReactElement {
  const { factory_id, farmer_id, collection_point_id, farms } = episode;
  if (farmer_id === null) return <Lines below={counted(farms, "farm")}>{whereOf(episode)}</Lines>;
  return (
    <Lines below={collection_point_id}>
      <FarmerLink factory_id={factory_id} farmer_id={farmer_id} name={null} />
    </Lines>
  );
}

export function EpisodeTable({ episodes }: { episodes: Episode[] }): ReactElement {
  const troubleName = useTroubleName();
  const columns: Column<Episode>[] = [
    {
      heading: "Problem",
      kind: "wide",
      cell: (episode) => (
        <div className="finding">
          <Lines below={kindOf(episode) !== troubleName(episode) && kindOf(episode)}>
            <Link to={at`/episodes/${episode.id}`}>
              <Cause cause={episode.category} label={troubleName(episode)} />
            </Link>
          </Lines>
        </div>
      ),
    },
    { heading: "Where", cell: (episode) => <Where episode={episode} /> },
    {
      heading: "Seen",
      cell: (episode) => <Lines below={counted(episode.diagnoses, "case")}>{daySpan(episode)}</Lines>,
    },
    { heading: "Severity", cell: (episode) => <SeverityMark severity={episode.severity} /> },
    { heading: "Leaf", kind: "number", cell: (episode) => episode.weight_kg > 0 && kilograms(episode.weight_kg) },
    { heading: "State", cell: (episode) => <EpisodeState episode={episode} /> },
  ];
  return <Table name="Episodes" columns={columns} rows={episodes} />;
}
