import { clamp } from "../evidence/statistics.js";

export const STEP = 1.5;
export const LOWEST = -15;
export const NODES = 41;
// Keeps the log finite, and is the most that one day's leaf can say against anything.
const FLOOR = 1e-40;
const KERNEL_DEVIATIONS = 6;

// A fraction keeps the array one of doubles, which is quicker to work on.
const BLANK = new Array<number>(NODES).fill(0.5);

/** A likelihood at each node, up to a constant. Sums need it plain and products as logs, so each is made when wanted. */
export class Table {
  private constructor(
    private knownLogs: number[] | null,
    private knownPlain: number[] | null,
  ) {}

  static ofLogs(logs: number[]): Table {
    return new Table(logs, null);
  }

  /** The greatest value should be near 1. */
  static ofPlain(plain: number[]): Table {
    return new Table(null, plain);
  }

  get logs(): number[] {
    if (this.knownLogs) return this.knownLogs;
    const [plain, logs] = [this.plain, BLANK.slice()];
    for (let node = 0; node < NODES; node++) logs[node] = Math.log(plain[node] as number);
    this.knownLogs = logs;
    return logs;
  }

  get plain(): number[] {
    if (this.knownPlain) return this.knownPlain;
    const [logs, plain] = [this.logs, BLANK.slice()];
    const top = Math.max(...logs);
    for (let node = 0; node < NODES; node++) plain[node] = Math.exp((logs[node] as number) - top);
    this.knownPlain = plain;
    return plain;
  }
}

/**
 * The likelihood of some deliveries, as a function of a shift that they all share in one channel. Leaf needs a table,
 * since a few troubled farms or a column of zeros give it no simple shape. In other channels its log is a parabola,
 * given by its precision and its slope at no shift.
 */
export type Curve = { table: Table | null; precision: number; slope: number };

/** By channel. Null where nobody reported it. */
export type Curves = (Curve | null)[];

export const tabled = (table: Table): Curve => ({ table, precision: 0, slope: 0 });

/** The same value at every node. */
export const blankNodes = (): number[] => BLANK.slice();

/** The product of likelihoods in one channel, each raised to its power. */
export function productOf(curves: Curve[], powers: (index: number) => number): Curve {
  const logs = curves[0]?.table ? BLANK.slice() : null;
  let precision = 0;
  let slope = 0;
  for (const [index, curve] of curves.entries()) {
    const power = powers(index);
    precision += power * curve.precision;
    slope += power * curve.slope;
    if (!logs || !curve.table) continue;
    const own = curve.table.logs;
    for (let node = 0; node < NODES; node++) (logs[node] as number) += power * (own[node] as number);
  }
  return { table: logs && Table.ofLogs(logs), precision, slope };
}

/** No further shift is wider than a table. */
const WIDEST = 2 * NODES;
const padded = new Float64Array(WIDEST + NODES + WIDEST);
/** `kernel[WIDEST + nodes]` is the chance of a further shift of so many nodes. */
const kernel = new Float64Array(2 * WIDEST + 1);

/** The table under the kernel from `least` to `most` nodes, which it clears. Past its ends, a table is flat. */
function convolved({ plain }: Table, least: number, most: number): Curve {
  for (let node = least; node < NODES + most; node++) {
    padded[WIDEST + node] = plain[node < 0 ? 0 : node < NODES ? node : NODES - 1] as number;
  }
  const result = BLANK.slice();
  for (let node = 0; node < NODES; node++) {
    let total = FLOOR;
    for (let tap = WIDEST + least; tap <= WIDEST + most; tap++) {
      total += (kernel[tap] as number) * (padded[node + tap] as number);
    }
    result[node] = total;
  }
  kernel.fill(0, WIDEST + least, WIDEST + most + 1);
  return tabled(Table.ofPlain(result));
}

/** The curve once a normal shift of this variance is added and integrated out. */
export function blurred(curve: Curve, variance: number): Curve {
  if (!curve.table) {
    const kept = 1 / (1 + curve.precision * variance);
    return { table: null, precision: curve.precision * kept, slope: curve.slope * kept };
  }
  const reach = Math.min(NODES, Math.ceil((KERNEL_DEVIATIONS * Math.sqrt(variance)) / STEP));
  for (let nodes = 0; nodes <= reach; nodes++) {
    const weight = Math.exp((-0.5 * (nodes * STEP) ** 2) / variance);
    kernel[WIDEST - nodes] = weight;
    kernel[WIDEST + nodes] = weight;
  }
  return convolved(curve.table, -reach, reach);
}

/** The curve once one of the first `count` shifts is added, each with its chance. */
export function mixed(curve: Curve, shifts: Float64Array, chances: Float64Array, count: number): Curve {
  if (!curve.table) {
    let mean = 0;
    let square = 0;
    for (let index = 0; index < count; index++) {
      const shift = shifts[index] as number;
      mean += (chances[index] as number) * shift;
      square += (chances[index] as number) * shift * shift;
    }
    const wider = blurred(curve, Math.max(0, square - mean * mean));
    return { table: null, precision: wider.precision, slope: wider.slope - wider.precision * mean };
  }
  let least = 0;
  let most = 0;
  for (let index = 0; index < count; index++) {
    const position = clamp((shifts[index] as number) / STEP, -WIDEST, WIDEST - 1);
    const node = Math.floor(position);
    (kernel[WIDEST + node] as number) += (chances[index] as number) * (1 - (position - node));
    (kernel[WIDEST + node + 1] as number) += (chances[index] as number) * (position - node);
    if (node < least) least = node;
    if (node >= most) most = node + 1;
  }
  return convolved(curve.table, least, most);
}

/** A curve near one shift: its height, its slope, and how sharply it bends down. */
export type LocalShape = { log: number; slope: number; bend: number };

/** A table is read by the parabola through the three nearest nodes. Fills `into`, since this runs in the inner loop. */
export function shapeAt({ table, precision, slope }: Curve, shift: number, into: LocalShape): LocalShape {
  if (!table) {
    into.log = shift * (slope - 0.5 * precision * shift);
    into.slope = slope - precision * shift;
    into.bend = precision;
    return into;
  }
  const { logs } = table;
  const position = clamp((shift - LOWEST) * (1 / STEP), 0, NODES - 1);
  const node = clamp((position + 0.5) | 0, 1, NODES - 2) | 0;
  const before = logs[node - 1] as number;
  const here = logs[node] as number;
  const after = logs[node + 1] as number;
  const rise = (after - before) / 2;
  const bend = 2 * here - before - after;
  const offset = position - node;
  into.log = here + offset * (rise - 0.5 * bend * offset);
  into.slope = (rise - bend * offset) * (1 / STEP);
  into.bend = bend * (1 / (STEP * STEP));
  return into;
}
