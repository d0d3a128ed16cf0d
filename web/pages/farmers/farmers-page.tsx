import type { ReactElement } from "react";
import type { FarmerList, ListedFarmer } from "../../../src/server/replies.js";
import { everyPage } from "../../data/every-page.js";
import { counted, number } from "../../data/format.js";
import { withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { ExportButton } from "../../parts/export-button.js";
import { Filters, SearchBox } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { FactoryFilter, FarmerLink, PlaceFilter } from "../../parts/places.js";
import { Empty, Loaded, Notice } from "../../parts/states.js";
import { type Column, Pager, Table } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";

const COLUMNS: Column<ListedFarmer>[] = [
  {
    heading: "Farmer",
    cell: (farmer) => (
      <strong>
        <FarmerLink {...farmer} />
      </strong>
    ),
  },
  { heading: "Number", cell: (farmer) => farmer.name && farmer.farmer_id },
  { heading: "Collection point", cell: (farmer) => farmer.collection_point_id },
  { heading: "Region", cell: (farmer) => farmer.region_id },
  { heading: "Hectares", kind: "number", cell: ({ farm_size_hectares: size }) => size && number(size, 2) },
];

function inWords(farmer: ListedFarmer): object {
  return {
    ...{ Factory: farmer.factory_id, Farmer: farmer.farmer_id, Name: farmer.name, Phone: farmer.phone },
    ...{
      "Collection point": farmer.collection_point_id,
      Region: farmer.region_id,
      Hectares: farmer.farm_size_hectares,
    },
  };
}

function NobodyFound(): ReactElement {
  const { query, factory_id } = useAddress().query;
  const [onlyFactory = ""] = useWorkspace().factories;
  const offer = query ? (
    <FarmerLink
      factory_id={factory_id ?? onlyFactory}
      farmer_id={query}
      name={`Look for deliveries under the number ${query}`}
    />
  ) : (
    <Link className="button" to="/import">
      Import the register
    </Link>
  );
  return (
    <Empty icon="person" title="No farmer matches" actions={offer}>
      A farmer need not be registered to be diagnosed. The register adds names and phones.
    </Empty>
  );
}

export function FarmersPage(): ReactElement {
  const { cursor, query, factory_id, region_id, collection_point_id } = useAddress().query;
  const filter = { query, factory_id, region_id, collection_point_id };
  const farmers = useResource<FarmerList>(withQuery("/v1/console/farmers", { ...filter, cursor }));
  return (
    <Page
      title="Farmers"
      lead="Open a farmer to see their season, or to print it for a visit."
      actions={
        <ExportButton
          name="farmers"
          rows={async () => (await everyPage<ListedFarmer>("/v1/console/farmers", filter)).map(inWords)}
        />
      }
    >
      <SearchBox label="Name or number" />
      <Filters>
        <FactoryFilter />
        <PlaceFilter kind="region" />
        <PlaceFilter kind="collection_point" />
      </Filters>
      <Loaded from={farmers}>
        {({ items, next_cursor, total, unregistered }) => (
          <>
            {unregistered > 0 && (
              <Notice>
                {number(unregistered)} of these delivered lately, but {unregistered === 1 ? "is" : "are"} not in the
                register. <Link to="/import">Import the register</Link> to see names and phones.
              </Notice>
            )}
            <Card title={total > 0 && counted(total, "farmer")}>
              {items.length > 0 ? <Table name="Farmers" columns={COLUMNS} rows={items} /> : <NobodyFound />}
            </Card>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
