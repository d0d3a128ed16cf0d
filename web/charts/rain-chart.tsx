import type { ReactElement } from "react";
import type { EvidencePicture } from "../../src/server/replies.js";
import { valueScale } from "../../src/wording/value-scale.js";
import { number, shortDay } from "../data/format.js";
import { AXIS_WIDTH, Chart, Gridlines, type LegendEntry } from "./chart.js";

const HEIGHT = 226;
const RAIN_FLOOR = 140;
const WEIGHT_HEIGHT = 36;
// Keeps a dry fortnight from being drawn as tall as a wet one.
const LEAST_RAIN_SHOWN_MM = 10;

const LEGEND: LegendEntry[] = [
  { label: "Rain, in mm", mark: "mark-rain", shape: "block" },
  { label: "How much each day’s weather counts", mark: "mark-weight", shape: "block" },
];

/** Rain rises from the middle line, and each day's lag weight hangs below it. */
export function RainChart({ days }: { days: EvidencePicture["weather"] }): ReactElement {
  const wettest = Math.max(...days.map((day) => day.rain_mm ?? 0));
  const y = valueScale([0, wettest], RAIN_FLOOR, 16, LEAST_RAIN_SHOWN_MM);
  const heaviest = Math.max(...days.map((day) => day.lag_weight));
  const spoken = days.map(
    (day) => `${shortDay(day.date)} ${day.rain_mm === null ? "not known" : `${number(day.rain_mm)} mm`}`,
  );

  return (
    <Chart description={`Rain in the days before: ${spoken.join(", ")}`} height={HEIGHT} legend={LEGEND}>
      {(width) => {
        const slot = (width - AXIS_WIDTH) / days.length;
        const bar = Math.min(slot * 0.68, 26);
        return (
          <>
            <Gridlines y={y} width={width} unit="" />
            {days.map(({ date, days_before, rain_mm, lag_weight }, index) => (
              <g key={date} transform={`translate(${AXIS_WIDTH + slot * (index + 0.5)} 0)`} textAnchor="middle">
                <title>{spoken[index]}</title>
                <rect
                  className="mark-rain"
                  x={-bar / 2}
                  width={bar}
                  y={y(rain_mm ?? 0)}
                  height={RAIN_FLOOR - y(rain_mm ?? 0)}
                  rx="2"
                />
                {(rain_mm === null || (rain_mm >= 1 && (slot > 28 || rain_mm === wettest))) && (
                  <text className={rain_mm === wettest ? "strong" : undefined} y={y(rain_mm ?? 0) - 5}>
                    {rain_mm === null ? "?" : number(rain_mm)}
                  </text>
                )}
                <rect
                  className="mark-weight"
                  x={-bar / 2}
                  width={bar}
                  y={RAIN_FLOOR + 4}
                  height={heaviest > 0 ? (WEIGHT_HEIGHT * lag_weight) / heaviest : 0}
                  rx="2"
                />
                {(slot > 22 || days_before % 2 === 0) && <text y={HEIGHT - 26}>{days_before}</text>}
              </g>
            ))}
            <text x={(width + AXIS_WIDTH) / 2} y={HEIGHT - 8} textAnchor="middle">
              Days before the delivery
            </text>
          </>
        );
      }}
    </Chart>
  );
}
