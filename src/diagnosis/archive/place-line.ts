import { CATEGORIES } from "../../domain/category.js";
import { sum } from "../evidence/statistics.js";
import type { CellLayers, Habits } from "../layers/cell-layers.js";
import { isLeaf, zeroByChannel } from "../layers/channels.js";
import { type FarmFindings, type FarmNote, TRAILS } from "../layers/farm-note.js";
import type { PlaceDay } from "../layers/follow-farm.js";

// One place's day is a line of JSON values with tabs between: its name, its cells, two numbers for each delivery's
// note, and then the findings on each poor one. Figures are whole, which JSON writes and reads several times quicker.

type ScenarioRow = [weight: number, mean: number[], variance: number[]];
type ShareRow = [id: string, probability: number, points: number, variance: number];
type CellRow = [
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

const [CELLS, NOTES] = [1, 2];
const SUSPECTS = [null, ...CATEGORIES];

/** A figure in tenths, hundredths or thousandths. */
const whole = (value: number, parts: number): number => Math.round(value * parts) | 0;
/** Leaf is kept in tenths of a point, and the other channels more finely. */
const partsOf = (channel: number, otherwise: number): number => (isLeaf(channel) ? 10 : otherwise);

function cellRow(cell: CellLayers): CellRow {
  const reported = (values: number[], parts: number): number[] =>
    cell.channels.map((channel) => whole(values[channel] as number, partsOf(channel, parts)));
  return [
    cell.grader_id,
    cell.channels,
    reported(cell.levels, 100),
    reported(cell.weather, 100),
    cell.scenarios.map(({ weight, mean, variance }) => [
      whole(weight, 100),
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

function cellFrom([grader_id, channels, levels, weather, scenarios, shares, counts]: CellRow): CellLayers {
  const spreadOut = (values: number[], parts: number): number[] => {
    const all = zeroByChannel();
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index] as number;
      all[channel] = (values[index] as number) / partsOf(channel, parts);
    }
    return all;
  };
  const total = sum(scenarios, ([weight]) => weight);
  const [rainKnown, outbreak = 0, farms = 0, overgrown = 0, damaged = 0, ailing = 0] = counts;
  return {
    grader_id,
    channels,
    levels: spreadOut(levels, 100),
    weather: spreadOut(weather, 100),
    scenarios: scenarios.map(([weight, mean, variance]) => ({
      weight: weight / total,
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

function findingsRow(print: number, { sensitivity, residuals, causes }: FarmFindings): FindingsRow {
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

function findingsFrom([, sensitivity, residuals, causes]: FindingsRow): FarmFindings {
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

export const openingOf = (place: string): string => `${JSON.stringify(place)}\t`;

export function placeLine(place: string, cells: CellLayers[], notes: FarmNote[]): string {
  const numbers: number[] = [];
  let rest = "";
  for (const { print, trail, trouble, suspected, findings } of notes) {
    numbers.push(print * TRAILS + trail, trouble * SUSPECTS.length + SUSPECTS.indexOf(suspected));
    if (findings) rest += `\t${JSON.stringify(findingsRow(print, findings))}`;
  }
  return `${openingOf(place)}${JSON.stringify(cells.map(cellRow))}\t${JSON.stringify(numbers)}${rest}`;
}

/** Each part of the line is parsed only when it is asked for. */
export class StoredPlace implements PlaceDay {
  private readonly parts: string[];
  private knownCells: CellLayers[] | null = null;
  private numbers: number[] | null = null;

  constructor(
    readonly habits: Habits,
    line: string,
  ) {
    this.parts = line.split("\t");
  }

  get cells(): CellLayers[] {
    this.knownCells ??= (JSON.parse(this.parts[CELLS] as string) as CellRow[]).map(cellFrom);
    return this.knownCells;
  }

  note(print: number): Omit<FarmNote, "findings"> | null {
    this.numbers ??= JSON.parse(this.parts[NOTES] as string) as number[];
    let found = -1;
    for (let index = 0; index < this.numbers.length; index += 2) {
      if (Math.floor((this.numbers[index] as number) / TRAILS) !== print) continue;
      if (found >= 0) return null;
      found = index;
    }
    if (found < 0) return null;
    const suspicion = this.numbers[found + 1] as number;
    const trouble = Math.floor(suspicion / SUSPECTS.length);
    const suspected = SUSPECTS[suspicion - trouble * SUSPECTS.length] ?? null;
    return { print, trail: (this.numbers[found] as number) % TRAILS, trouble, suspected };
  }

  findings(print: number): FarmFindings | null {
    const opening = `[${print},`;
    const row = this.parts.find((part, index) => index > NOTES && part.startsWith(opening));
    return row === undefined ? null : findingsFrom(JSON.parse(row));
  }
}
