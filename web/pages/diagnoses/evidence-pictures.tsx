import { type ReactElement, type ReactNode, useState } from "react";
import type { Analysis } from "../../../src/domain/analysis.js";
import { dayOf } from "../../../src/domain/day.js";
import { laterDay } from "../../../src/domain/day-order.js";
import type { DiagnosisView, EvidencePicture, FarmerTimeline } from "../../../src/server/replies.js";
import { BarList } from "../../charts/bar-list.js";
import { RainChart } from "../../charts/rain-chart.js";
import { type Reading, SeriesChart } from "../../charts/series-chart.js";
import { chance, number } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { Cause, causeColour } from "../../parts/cause.js";
import { OptionList } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Loaded } from "../../parts/states.js";
import { QualityOverTime } from "../farmers/quality-over-time.js";

type Series = EvidencePicture["measures"][number];

const MEASURES: Record<Series["measure"], string> = {
  primary: "Primary leaf",
  coarse: "Coarse leaf",
  banji: "Banji",
  damaged: "Damaged leaf",
  moisture: "Moisture",
};

function readings({ days }: Series, whose: "farmer" | "neighbours"): Reading[] {
  return days.flatMap(({ date, [whose]: value }) => (value === null ? [] : { date, value }));
}

export function AgainstNormal({ view }: { view: DiagnosisView }): ReactNode {
  const [chosen, setChosen] = useState("");
  const known = view.picture?.measures.filter((each) => readings(each, "farmer").length > 0) ?? [];
  const series = known.find(({ measure }) => measure === chosen) ?? known[0];
  if (!series) return null;
  const { window } = view.analysis;
  const own = readings(series, "farmer");
  const neighbours = readings(series, "neighbours");
  const from = [own[0]?.date, neighbours[0]?.date].filter((day) => day !== undefined).sort()[0] ?? window.from;
  const told = (who: string, value: number | null | undefined): string =>
    typeof value === "number" ? ` ${who} ${number(value)}%.` : "";
  const description = `${MEASURES[series.measure]}.${told("Latest:", own.at(-1)?.value)}${told("Own normal:", series.own_normal)}${told("Neighbours:", neighbours.at(-1)?.value)}`;
  return (
    <Card
      title="This farm and its neighbours"
      note="The neighbours’ line is the region’s median. A change that they share is seldom one farm’s doing."
      actions={
        known.length > 1 && (
          <select
            aria-label="What to compare"
            value={series.measure}
            onChange={(event) => setChosen(event.target.value)}
          >
            <OptionList options={known.map(({ measure }) => [measure, MEASURES[measure]])} />
          </select>
        )
      }
    >
      <SeriesChart
        description={description}
        unit="%"
        range={{ from, to: window.to }}
        own={own}
        neighbours={neighbours}
        normal={series.own_normal}
        standard={series.measure === "primary" ? view.poor_primary_below : null}
        marked={{ from: laterDay(window.from, from), to: window.to }}
      />
    </Card>
  );
}

/** The weeks in which a farm's quality fell, and those before them. */
export function FarmTrend({ analysis: { factory_id, farmer_id, window } }: { analysis: Analysis }): ReactElement {
  const timeline = useResource<FarmerTimeline>(
    withQuery(at`/v1/console/farmers/${farmer_id ?? ""}`, { factory_id, to: dayOf(window.to) }),
  );
  return <Loaded from={timeline}>{(loaded) => <QualityOverTime timeline={loaded} marked={window} />}</Loaded>;
}

export function DaysBefore({ days }: { days: EvidencePicture["weather"] }): ReactElement {
  if (days.every((day) => day.rain_mm === null)) {
    return (
      <Card
        title="The days before"
        note="There is no weather record for this place and time, so it is unknown whether it rained. Importing a weather file may change this verdict."
      />
    );
  }
  const lows = days.flatMap((day) => day.temp_min_c ?? []);
  const highs = days.flatMap((day) => day.temp_max_c ?? []);
  const notes = [
    lows.length > 0 && `Coldest night ${number(Math.min(...lows))} °C.`,
    highs.length > 0 && `Warmest day ${number(Math.max(...highs))} °C.`,
    days.some((day) => day.rain_mm === null) && "A question mark is a day with no record.",
  ];
  return (
    <Card
      title="The days before"
      note={["Weather takes some days to show in the leaf.", ...notes].filter(Boolean).join(" ")}
    >
      <RainChart days={days} />
    </Card>
  );
}

export function Alternatives({ alternatives }: Pick<EvidencePicture, "alternatives">): ReactNode {
  const bars = alternatives.map(({ category, probability }) => ({
    id: category,
    label: <Cause cause={category} />,
    value: probability,
    shown: chance(probability),
    colour: causeColour(category),
  }));
  return (
    bars.length > 0 && (
      <Card title="The possible causes" note="The chance that each played a part. Causes can coincide.">
        <BarList bars={bars} whole={1} />
      </Card>
    )
  );
}
