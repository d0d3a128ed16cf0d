import type { ReactNode } from "react";
import type { DayRange } from "../../../src/domain/day.js";
import { laterDay } from "../../../src/domain/day-order.js";
import type { FarmerTimeline } from "../../../src/server/replies.js";
import { SeriesChart } from "../../charts/series-chart.js";
import { daySpan } from "../../data/format.js";
import { Card } from "../../parts/layout.js";
import { ExportDeliveries, qualityName } from "./export-deliveries.js";

export function QualityOverTime({ timeline, marked }: { timeline: FarmerTimeline; marked?: DayRange }): ReactNode {
  const { range, deliveries, counted, neighbours } = timeline;
  const graded = deliveries.flatMap(({ date, quality, poor }) =>
    quality === null ? [] : { date, value: quality, poor },
  );
  if (graded.length === 0) return null;
  const met = graded.filter(({ poor }) => !poor).length;
  const title = qualityName(timeline);
  return (
    <Card title={title} note={daySpan(range)} actions={<ExportDeliveries timeline={timeline} />}>
      <SeriesChart
        description={`${title}: ${met} of ${graded.length} deliveries met the standard.`}
        range={range}
        unit={counted ? "%" : ""}
        own={graded}
        neighbours={counted ? neighbours.map(({ date, median }) => ({ date, value: median })) : []}
        standard={timeline.poor_below}
        marked={marked && { from: laterDay(marked.from, range.from), to: marked.to }}
      />
    </Card>
  );
}
