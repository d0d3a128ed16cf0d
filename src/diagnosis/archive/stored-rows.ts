import { sum } from "../evidence/statistics.js";
import type { CellLayers } from "../layers/cell-layers.js";
import { isLeaf, zeroByChannel } from "../layers/channels.js";
import type { FarmFindings } from "../layers/farm-note.js";

// Cells and findings are stored as rows of whole numbers, which JSON writes and reads several times quicker.
// The pass itself works unrounded: a flipped rounding would keep late data moving things for ever after.

type ScenarioRow = [weight: number, mean: number[], variance: number[]];
type ShareRow = [id: string, probability: number, points: number, variance: number];
export type CellRow = [
  grader_id: string | null,
  channels: number[],
  levels: number[],
  weather: number[],
  ScenarioRow[],
  ShareRow[],
  counts: number[],
];
type FindingsRow = [
  print: number,
  sensitivity: number,
  residuals: [channel: number, value: number, normal: number][],
  causes: [id: string, probability: number, points: number][],
];

/** A figure in tenths, hundredths or thousandths. */
const whole = (value: number, parts: number): number => Math.round(value * parts) | 0;
/** Leaf is kept in tenths of a point, and the other channels more finely. */
const partsOf = (channel: number, otherwise: number): number => (isLeaf(channel) ? 10 : otherwise);

export function cellRow(cell: CellLayers): CellRow {
  const reported = (values: number[], parts: number): number[] =>
    cell.channels.map((channel) => whole(values[channel] as number, partsOf(channel, parts)));
  // The likeliest takes what the others leave, so that they still add up.
  const rest = sum(cell.scenarios.slice(1), ({ weight }) => whole(weight, 100));
  return [
    cell.grader_id,
    cell.channels,
    reported(cell.levels, 100),
    reported(cell.weather, 100),
    cell.scenarios.map(({ weight, mean, variance }, rank) => [
      rank === 0 ? 100 - rest : whole(weight, 100),
      reported(mean, 100),
      reported(variance, 1000),
    ]),
    cell.shares.map(({ id, probability, points, variance }) => [
      id,
      whole(probability, 100),
      whole(points, 10),
      whole(variance, 10),
    ]),
    [Number(cell.rain_known), whole(cell.outbreak, 100), cell.farms, ...cell.raised, cell.ailing],
  ];
}

export function cellFrom([grader_id, channels, levels, weather, scenarios, shares, counts]: CellRow): CellLayers {
  const spreadOut = (values: number[], parts: number): number[] => {
    const all = zeroByChannel();
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index] as number;
      all[channel] = (values[index] as number) / partsOf(channel, parts);
    }
    return all;
  };
  const [rainKnown, outbreak = 0, farms = 0, overgrown = 0, damaged = 0, ailing = 0] = counts;
  return {
    grader_id,
    channels,
    levels: spreadOut(levels, 100),
    weather: spreadOut(weather, 100),
    scenarios: scenarios.map(([weight, mean, variance]) => ({
      weight: weight / 100,
      mean: spreadOut(mean, 100),
      variance: spreadOut(variance, 1000),
    })),
    shares: shares.map(([id, probability, points, variance]) => ({
      id,
      probability: probability / 100,
      points: points / 10,
      variance: variance / 10,
    })),
    rain_known: rainKnown === 1,
    outbreak: outbreak / 100,
    farms,
    raised: [overgrown, damaged],
    ailing,
  };
}

export function findingsRow(print: number, { sensitivity, residuals, causes }: FarmFindings): FindingsRow {
  const rows = causes.map(({ id, probability, points }): FindingsRow[3][number] => [
    id,
    whole(probability, 10_000),
    whole(points, 1000),
  ]);
  return [
    print,
    whole(sensitivity, 100),
    residuals.map(({ channel, value, normal }) => [
      channel,
      whole(value, partsOf(channel, 100)),
      whole(normal, partsOf(channel, 100)),
    ]),
    rows.filter(([, probability, points]) => probability !== 0 || points !== 0),
  ];
}

export function findingsFrom([, sensitivity, residuals, causes]: FindingsRow): FarmFindings {
  return {
    sensitivity: sensitivity / 100,
    residuals: residuals.map(([channel, value, normal]) => {
      return { channel, value: value / partsOf(channel, 100), normal: normal / partsOf(channel, 100) };
    }),
    causes: causes.map(([id, probability, points]) => ({
      id,
      probability: probability / 10_000,
      points: points / 1000,
    })),
  };
}
