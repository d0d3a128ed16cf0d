import type { ReactNode } from "react";
import type { FarmerTimeline, TimelineDelivery } from "../../../src/server/replies.js";
import { SeriesChart } from "../../charts/series-chart.js";
import { daySpan, shortDay } from "../../data/format.js";
import { rejectionWords, weighedKg, weightsByName } from "../../data/weighing.js";
import { Card } from "../../parts/layout.js";
import { Table } from "../../parts/table.js";
import { ExportDeliveries } from "./export-deliveries.js";

const MOST_LISTED = 10;

const COLUMNS = [
  { heading: "Date", cell: ({ date }: TimelineDelivery) => shortDay(date) },
  { heading: "Brought", cell: ({ weight_kg }: TimelineDelivery) => weighedKg(weight_kg) },
  { heading: "Taken off", cell: ({ deductions_kg }: TimelineDelivery) => weightsByName(deductions_kg) },
  { heading: "Rejected", cell: rejectionWords },
  { heading: "Route", cell: ({ route_id }: TimelineDelivery) => route_id },
  { heading: "Grader", cell: ({ grader_id }: TimelineDelivery) => grader_id },
];

/** What was taken off a farm's leaf, and what was turned away. */
export function AtTheScale({ timeline }: { timeline: FarmerTimeline }): ReactNode {
  const { range, deliveries, poor_deduction_percentage } = timeline;
  const deducted = deliveries.flatMap(({ date, deducted_percentage, rejected, poor }) =>
    deducted_percentage === null || rejected ? [] : { date, value: deducted_percentage, poor },
  );
  const marked = deliveries.filter(
    ({ poor, rejected, deducted_percentage }) => rejected || (poor && deducted_percentage),
  );
  if (deducted.length + marked.length === 0) return null;
  const isCounted = deliveries.some(({ quality }) => quality !== null);
  return (
    <Card
      title={deducted.length > 0 ? "Taken off for quality" : "Rejected"}
      note={daySpan(range)}
      actions={!isCounted && <ExportDeliveries timeline={timeline} />}
    >
      {deducted.length > 0 && (
        <>
          <SeriesChart
            description={`The share taken off ${deducted.length} deliveries for their quality.`}
            range={range}
            unit="%"
            own={deducted}
            standard={poor_deduction_percentage}
            poorLabel="Fell short"
          />
          <p className="soft small">Nothing taken off means “not bad enough”, not “perfect”.</p>
        </>
      )}
      {marked.length > 0 && (
        <Table name="Deductions and rejections" columns={COLUMNS} rows={marked.slice(-MOST_LISTED).reverse()} />
      )}
      {marked.length > MOST_LISTED && (
        <p className="soft small">
          The last {MOST_LISTED} of the {marked.length} that fell short. The export has every delivery.
        </p>
      )}
    </Card>
  );
}
