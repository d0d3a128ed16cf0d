import type { Belief } from "../evidence/statistics.js";
import type { CauseChain } from "./cause-chain.js";
import { CHANNEL_COUNT, CHANNELS } from "./channels.js";
import { blurred, type Curve, type Curves, type LocalShape, shapeAt } from "./curve.js";

/** A region, a point or a grader, with the chance of each of its states. */
type Unit = { layer: { chain: CauseChain }; chances: Float32Array };

/** What some pairs, weighed by their posteriors, say of one channel. */
export type ChannelPosterior = {
  /** The whole shift, causes and normal part together. */
  shift: Belief;
  /** The slope and the downward bend of the log evidence, in the normal part's mean. */
  slope: number;
  bend: number;
};

// Two causes that begin on the same day are not worth the work: the second is found the day after.
const LEAST_PAIR = 4e-6;
const WORTH_KEEPING = 1e-4;
/** The chances of the states of a unit that is not there. */
const ABSENT = new Float32Array([1]);

const shape: LocalShape = { log: 0.5, slope: 0.5, bend: 0.5 };

/**
 * The states of one or two units that are worth weighing together, as parallel lists of `count` entries. Every cell
 * needs some hundreds, so the lists are made once and filled again by `choose`.
 */
export class StatePairs {
  count = 0;
  readonly first: Int32Array;
  readonly second: Int32Array;
  readonly prior: Float64Array;
  readonly posterior: Float64Array;
  /** The pairs whose posterior is worth keeping. */
  likely: number[] = [];
  /** By channel, what each pair adds to it. */
  readonly shifts: Float64Array[];
  private smooth: Curves = [];
  private normalPart: Belief[] = [];

  constructor(most: number) {
    this.first = new Int32Array(most);
    this.second = new Int32Array(most);
    this.prior = new Float64Array(most);
    this.posterior = new Float64Array(most);
    this.shifts = CHANNELS.map(() => new Float64Array(most));
  }

  choose(one: Unit, other: Unit | null, channels: number[]): void {
    const { first, second, prior } = this;
    const otherChances = other?.chances ?? ABSENT;
    let count = 0;
    for (let state = 0; state < one.chances.length; state++) {
      const chance = one.chances[state] as number;
      if (chance === 0) continue;
      for (let otherState = 0; otherState < otherChances.length; otherState++) {
        const together = chance * (otherChances[otherState] as number);
        if (together < LEAST_PAIR && (together === 0 || (state > 0 && otherState > 0))) continue;
        first[count] = state;
        second[count] = otherState;
        prior[count++] = together;
      }
    }
    this.count = count;

    const [own, added] = [one.layer.chain.shifts, other?.layer.chain.shifts];
    for (const channel of channels) {
      const shifts = this.shifts[channel] as Float64Array;
      for (let pair = 0; pair < count; pair++) {
        shifts[pair] = own[(first[pair] as number) * CHANNEL_COUNT + channel] as number;
        if (added) (shifts[pair] as number) += added[(second[pair] as number) * CHANNEL_COUNT + channel] as number;
      }
    }
  }

  /** Bayes' rule over the pairs, when each channel's shift is the pair's plus a normal part. */
  weigh(curves: Curves, normalPart: Belief[]): void {
    const { count, prior, posterior } = this;
    this.normalPart = normalPart;
    this.smooth = curves.map((curve, channel) => curve && blurred(curve, (normalPart[channel] as Belief).variance));
    const logs = posterior.fill(0, 0, count);
    for (const channel of CHANNELS) {
      const curve = this.smooth[channel];
      if (!curve) continue;
      const { mean } = normalPart[channel] as Belief;
      const shifts = this.shifts[channel] as Float64Array;
      const unshifted = shapeAt(curve, mean, shape).log;
      for (let pair = 0; pair < count; pair++) {
        const shift = shifts[pair] as number;
        if (shift !== 0) (logs[pair] as number) += shapeAt(curve, mean + shift, shape).log - unshifted;
      }
    }

    let top = Number.NEGATIVE_INFINITY;
    for (let pair = 0; pair < count; pair++) if ((logs[pair] as number) > top) top = logs[pair] as number;
    let total = 0;
    for (let pair = 0; pair < count; pair++) {
      posterior[pair] = (prior[pair] as number) * Math.exp((logs[pair] as number) - top);
      total += posterior[pair] as number;
    }
    this.likely = [];
    for (let pair = 0; pair < count; pair++) {
      (posterior[pair] as number) /= total;
      if ((posterior[pair] as number) >= WORTH_KEEPING) this.likely.push(pair);
    }
  }

  inChannel(channel: number, among: number[] = this.likely): ChannelPosterior {
    const { mean: centre, variance } = this.normalPart[channel] as Belief;
    const curve = this.smooth[channel] as Curve;
    const shifts = this.shifts[channel] as Float64Array;
    const sharpest = 0.98 / variance;
    let mass = 0;
    let mean = 0;
    let square = 0;
    let slope = 0;
    let curvature = 0;
    for (const pair of among) {
      const weight = this.posterior[pair] as number;
      const shift = centre + (shifts[pair] as number);
      shapeAt(curve, shift, shape);
      const bend = Math.min(shape.bend, sharpest);
      const moved = shift + variance * shape.slope;
      mass += weight;
      mean += weight * moved;
      square += weight * (moved * moved + variance * (1 - variance * bend));
      slope += weight * shape.slope;
      curvature += weight * (shape.slope ** 2 - bend);
    }
    const shift = { mean: mean / mass, variance: Math.max(0, square / mass - (mean / mass) ** 2) };
    return { shift, slope: slope / mass, bend: (slope / mass) ** 2 - curvature / mass };
  }

  /** Sets the chance of each of a unit's states to the sum over the pairs that hold it. */
  setMarginal({ chances }: Unit, side: "first" | "second"): void {
    const states = this[side];
    chances.fill(0);
    for (let pair = 0; pair < this.count; pair++)
      (chances[states[pair] as number] as number) += this.posterior[pair] as number;
  }
}

/** The reading that would move a Kalman filter, whose own part of the shift is `prior`, just as this posterior does. */
export function readingFor(prior: Belief, { slope, bend }: ChannelPosterior, totalVariance: number): Belief {
  const precision = Math.max(0.02 / totalVariance, Math.min(0.98 / totalVariance, bend));
  return { mean: prior.mean + slope / precision, variance: 1 / precision - prior.variance };
}
