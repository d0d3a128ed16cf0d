import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from "react";

export type Scale = (value: number) => number;

export function scale([low, high]: [number, number], [start, end]: [number, number]): Scale {
  return (value) => (high === low ? (start + end) / 2 : start + ((value - low) / (high - low)) * (end - start));
}

/** About four round values, the first at or under `low` and the last at or over `high`. */
export function roundTicks(low: number, high: number): number[] {
  const rough = Math.max(high - low, 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

export const AXIS_WIDTH = 40;

export function Gridlines(props: { ticks: number[]; y: Scale; width: number; unit: string }): ReactNode {
  return props.ticks.map((tick) => (
    <g key={tick} transform={`translate(0 ${props.y(tick)})`}>
      <line className="grid" x1={AXIS_WIDTH} x2={props.width} />
      <text x={AXIS_WIDTH - 6} dy="0.32em" textAnchor="end">
        {Number(tick.toFixed(1))}
        {props.unit}
      </text>
    </g>
  ));
}

export type LegendEntry = { label: string; mark: string; shape: "dot" | "line" | "block" };

function Swatch({ mark, shape }: LegendEntry): ReactElement {
  return (
    <svg width="18" height="12" aria-hidden="true">
      {shape === "dot" && <circle className={mark} cx="9" cy="6" r="3.5" />}
      {shape === "line" && <line className={mark} x1="1" x2="17" y1="6" y2="6" />}
      {shape === "block" && <rect className={mark} x="2" width="14" height="12" rx="2" />}
    </svg>
  );
}

type ChartProps = { description: string; height: number; legend: LegendEntry[]; children(width: number): ReactNode };

/** Draws at the width that it is given, rather than scaling, so that its text stays readable on a phone. */
export function Chart({ description, height, legend, children }: ChartProps): ReactElement {
  const frame = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    setWidth(element.clientWidth);
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <figure className="chart" ref={frame}>
      <svg role="img" aria-label={description} viewBox={`0 0 ${width} ${height}`} width="100%" height={height}>
        {width > 0 && children(width)}
      </svg>
      <ul className="legend" hidden={legend.length < 2}>
        {legend.map((entry) => (
          <li key={entry.label}>
            <Swatch {...entry} />
            {entry.label}
          </li>
        ))}
      </ul>
    </figure>
  );
}
