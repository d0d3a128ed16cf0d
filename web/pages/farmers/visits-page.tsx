import type { ReactElement } from "react";
import type { VisitPoints } from "../../../src/server/replies.js";
import { daySpan, kilograms, number } from "../../data/format.js";
import { withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { ExportButton } from "../../parts/export-button.js";
import { DayFilter, Filters } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { FactoryFilter, usePlaceName, visitListAddress } from "../../parts/places.js";
import { Empty, Loaded } from "../../parts/states.js";
import { type Column, Table } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";

export function VisitsPage(): ReactElement {
  const { factory_id, to } = useAddress().query;
  const nameOf = usePlaceName();
  const visits = useResource<VisitPoints>(withQuery("/v1/console/visit-points", { factory_id, to }));
  const columns: Column<VisitPoints["points"][number]>[] = [
    {
      heading: "Collection point",
      cell: (point) => (
        <Link to={visitListAddress(point, to)}>
          <strong>{nameOf(point)}</strong>
        </Link>
      ),
    },
    { heading: "Farms to visit", kind: "number", cell: (point) => number(point.farms) },
    { heading: "Their poor leaf", kind: "number", cell: (point) => point.weight_kg > 0 && kilograms(point.weight_kg) },
    { heading: "Shared problems", kind: "number", cell: (point) => number(point.shared) },
  ];
  return (
    <Page title="Visit lists" lead="A sheet for each collection point, to print and take along.">
      <Filters>
        <FactoryFilter />
        <DayFilter label="Up to the day" name="to" />
      </Filters>
      <Loaded from={visits}>
        {({ points, recent }) => (
          <Card
            title={daySpan(recent)}
            actions={
              points.length > 0 && (
                <ExportButton
                  name="collection points"
                  rows={() =>
                    points.map((point) => ({
                      "Collection point": nameOf(point),
                      "Farms to visit": point.farms,
                      Kg: point.weight_kg,
                      "Shared problems": point.shared,
                    }))
                  }
                />
              )
            }
          >
            {points.length > 0 ? (
              <Table name="Collection points" columns={columns} rows={points} grid />
            ) : (
              <Empty icon="place" title="No visit is called for">
                No episode was open on these days.
              </Empty>
            )}
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
