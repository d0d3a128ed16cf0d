import type { ReactElement } from "react";
import { CATEGORIES } from "../../../src/domain/category.js";
import type { Page as Paged } from "../../../src/ports/analysis-store.js";
import type { Episode } from "../../../src/server/replies.js";
import { everyPage } from "../../data/every-page.js";
import { capitalised, longDay } from "../../data/format.js";
import { withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { causeName, useTroubleName } from "../../parts/cause.js";
import type { Options } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { DayFilter, Filter, Filters } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { FactoryFilter, PlaceFilter } from "../../parts/places.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Pager } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";
import { EpisodeTable, whereOf } from "./episode-table.js";

const CAUSES: Options = [["", "Any"], ...CATEGORIES.map((id): Options[number] => [id, causeName(id)])];
const STATES: Options = [
  ["", "Any"],
  ["open", "Open"],
  ["resolved", "Over"],
];
const SCOPES: Options = [
  ["", "Anything"],
  ["farmer", "A farm"],
  ["collection_point", "A collection point"],
  ["region", "A region"],
  ["grader", "A grader"],
  ["factory", "The whole factory"],
];

export function EpisodesPage(): ReactElement {
  const { cursor, factory_id, region_id, collection_point_id, farmer_id, grader_id, category, scope, state, from, to } =
    useAddress().query;
  const filter = { factory_id, region_id, collection_point_id, farmer_id, grader_id, category, scope, state, from, to };
  const episodes = useResource<Paged<Episode>>(withQuery("/v1/episodes", { ...filter, cursor, limit: 50 }));
  const troubleName = useTroubleName();
  const inWords = (episode: Episode): object => ({
    Factory: episode.factory_id,
    Where: whereOf(episode),
    Cause: causeName(episode.category),
    Problem: `${troubleName(episode)}${episode.outbreak ? " (outbreak)" : ""}`,
    "First seen": episode.from,
    "Last seen": episode.to,
    "Over by": episode.resolved_on,
    Severity: capitalised(episode.severity),
    Farms: episode.farms,
    Cases: episode.diagnoses,
    Kg: episode.weight_kg,
  });
  const exported = async (): Promise<object[]> => (await everyPage<Episode>("/v1/episodes", filter)).map(inWords);
  return (
    <Page
      title="Episodes"
      lead={`Each trouble once, from its first sign until the leaf is sound again${to ? `, as it stood on ${longDay(to)}` : ""}.`}
      actions={<ExportButton name="episodes" rows={exported} />}
    >
      <Filters>
        <FactoryFilter />
        <Filter label="Cause" name="category" options={CAUSES} />
        <Filter label="State" name="state" options={STATES} />
        <Filter label="About" name="scope" options={SCOPES} />
        <PlaceFilter kind="region" />
        <PlaceFilter kind="collection_point" />
        <DayFilter label="From" name="from" />
        <DayFilter label="To" name="to" />
      </Filters>
      <Loaded from={episodes}>
        {({ items, next_cursor }) => (
          <>
            <Card>
              {items.length > 0 ? (
                <EpisodeTable episodes={items} />
              ) : (
                <Empty icon="search" title="No episode matches" actions={<Link to="/episodes">Clear the filters</Link>}>
                  An episode begins when a cause is found for poor leaf.
                </Empty>
              )}
            </Card>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
