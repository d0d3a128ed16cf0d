import type { Cause } from "../../catalogue/causes-file.js";
import { rounded } from "../evidence/statistics.js";
import type { CauseEstimate } from "./cause-chain.js";
import type { Habits } from "./cell-layers.js";
import { BETWEEN_FARMS, CHANNEL_COUNT, CHANNELS, COUNTING_NOISE } from "./channels.js";
import type { LayeredModel } from "./layered-model.js";

const MEMORY_DAYS = { rates: 365, noise: 60, centre: 5, selection: 30 };
/** How many cases the defaults are worth. A base rate's is in affected deliveries or days. */
const PRIOR_WORTH = { noise: 30, spread: 300, centre: 30, rate: 3 };
const RATE_WITHIN = { least: 0.1, most: 12, ever: 0.25 };
const NOISE_WITHIN = { least: 0.15, most: 8 };
const POOR_ONLY_FROM = { reported: 0.8, poor: 0.9 };
// A squared distance over this is an outlier. What the cap takes from normal noise is put back.
const DISTANCE_CAP = { at: 9, kept: 0.995 };

const SPREAD = CHANNEL_COUNT;
const CENTRE = 2 * CHANNEL_COUNT;
const POOR = 3 * CHANNEL_COUNT;
const REPORTED = POOR + 1;
const FIRST_CAUSE = REPORTED + 1;

function memoryOf(slot: number): number {
  if (slot < CENTRE) return MEMORY_DAYS.noise;
  if (slot < POOR) return MEMORY_DAYS.centre;
  return slot < FIRST_CAUSE ? MEMORY_DAYS.selection : MEMORY_DAYS.rates;
}

const significant = (value: number): number => Number(value.toPrecision(3));

/** Running sums from which a factory's noise and base rates are estimated: expectation-maximisation, a day at a time. */
export class HabitTally {
  /** Pairs of a sum and a count: noise, spread and centre by channel, poor, reported poor, then each cause. */
  readonly sums: Float64Array;
  private readonly slots: Map<Cause, number>;

  constructor(model: LayeredModel, stored?: Float32Array) {
    const learnt = [...model.farm.causes, ...model.point.chain.causes, ...model.grader.chain.causes];
    this.slots = new Map(learnt.map((cause, index) => [cause, FIRST_CAUSE + index]));
    this.sums = new Float64Array(stored ?? new Float32Array(2 * (FIRST_CAUSE + learnt.length)));
  }

  get values(): Float32Array<ArrayBuffer> {
    return new Float32Array(this.sums);
  }

  /** Forgets a little, and rounds as storing would, so that a pass that resumes here gives the same as one that did not. */
  beginDay(): void {
    for (let index = 0; index < this.sums.length; index++) {
      const memory = memoryOf(index >> 1);
      this.sums[index] = Math.fround(this.sums[index] as number) * (1 - 1 / memory);
    }
  }

  /** Adds another tally's sums. */
  takeIn(sums: Float64Array): void {
    for (const [index, amount] of sums.entries()) (this.sums[index] as number) += amount;
  }

  addGraded({ graded, poor, reported }: Record<"graded" | "poor" | "reported", number>): void {
    this.add(POOR, poor, graded);
    this.add(REPORTED, reported, graded);
  }

  /** `distance` is a squared residual in variances, of which `noisiness` was counting noise of the size `noise`. */
  addResidual(channel: number, noise: number, distance: number, noisiness: number): void {
    const capped = Math.min(distance, DISTANCE_CAP.at) / DISTANCE_CAP.kept;
    this.add(channel, noisiness * noise * capped, noisiness);
  }

  addNormal(channel: number, mean: number, variance: number): void {
    this.add(CENTRE + channel, mean, 1);
    this.add(SPREAD + channel, mean ** 2 + variance, 1);
  }

  /** So many more deliveries, or days, on which each of these could have acted. */
  addOccasions(possible: readonly Cause[], occasions: number): void {
    for (const cause of possible) this.add(this.slots.get(cause) as number, 0, occasions);
  }

  addCases(estimates: CauseEstimate[]): void {
    for (const { cause, chance } of estimates) this.add(this.slots.get(cause) as number, chance, 0);
  }

  habits(): Habits {
    const noise = CHANNELS.map((channel) => {
      const usual = COUNTING_NOISE[channel] as number;
      const estimate = this.estimate(channel, usual, PRIOR_WORTH.noise);
      return significant(Math.max(NOISE_WITHIN.least * usual, Math.min(NOISE_WITHIN.most * usual, estimate)));
    });
    const spread = CHANNELS.map((channel) => {
      const usual = BETWEEN_FARMS[channel] as number;
      return significant(Math.max(0.2 * usual, this.estimate(SPREAD + channel, usual, PRIOR_WORTH.spread)));
    });
    const centre = CHANNELS.map((channel) => rounded(this.estimate(CENTRE + channel, 0, PRIOR_WORTH.centre), 2));
    const rates: Habits["rates"] = {};
    for (const [{ id, base_rate: usual, category, driven_by }, slot] of this.slots) {
      // What the weather drives is common only in that weather, which its driver already says.
      if (usual === 0 || (category === "weather" && Object.keys(driven_by).length > 0)) continue;
      const estimate = this.estimate(slot, usual, PRIOR_WORTH.rate / usual);
      const most = Math.min(RATE_WITHIN.most * usual, Math.max(usual, RATE_WITHIN.ever));
      rates[id] = rounded(Math.max(RATE_WITHIN.least * usual, Math.min(most, estimate)), 5);
    }
    const allPoor = this.estimate(POOR, 0, 1e-6) > POOR_ONLY_FROM.poor;
    return {
      noise,
      centre,
      spread,
      rates,
      poor_only: allPoor || this.estimate(REPORTED, 0, 1e-6) > POOR_ONLY_FROM.reported,
    };
  }

  private add(slot: number, amount: number, count: number): void {
    (this.sums[2 * slot] as number) += amount;
    (this.sums[2 * slot + 1] as number) += count;
  }

  private estimate(slot: number, usual: number, worth: number): number {
    return ((this.sums[2 * slot] as number) + usual * worth) / ((this.sums[2 * slot + 1] as number) + worth);
  }
}
