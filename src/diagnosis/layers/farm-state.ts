import type { Belief } from "../evidence/statistics.js";
import type { Circumstances } from "./cause-chain.js";
import type { Habits } from "./cell-layers.js";
import { BETWEEN_REGIONS, CHANNEL_COUNT, DAILY_DRIFT } from "./channels.js";
import { LONGEST_GAP } from "./course.js";
import type { LayeredModel } from "./layered-model.js";

const [LAST_DAY, BAGS_TODAY, COUNTED_AILING, SENSITIVITY, SENSITIVITY_PRECISION, TRAIL, HEADER] = [0, 1, 2, 3, 4, 5, 6];
// Soil depth, slope and shade make one farm feel the same weather this much more or less than the next.
const SENSITIVITY_SPREAD = 0.35;
const SENSITIVITY_DAILY_DRIFT = 0.0005;
// A slow cause is known by its drift: what was there from the first is the farm's normal.
const UNWATCHED_SLOW_DAYS = 30;
// Where only poor bags are recorded, a gap between them hides good ones.
const HIDDEN_DAYS = 3;

/** All that is remembered of one farm, as views of one array that can be stored. */
export class FarmState {
  /** By channel: the farm's normal above its place's level, and the precision that its deliveries have added. */
  readonly normal: Float32Array;
  readonly precision: Float32Array;
  readonly acute: Float32Array;
  readonly slow: Float32Array;
  /** For each slow state, how many of its points the normal has wrongly taken in, if that state is the true one. */
  readonly absorbed: Float32Array;

  static length({ farm }: LayeredModel): number {
    return HEADER + 2 * CHANNEL_COUNT + farm.acute.states + 2 * farm.slow.states;
  }

  constructor(
    private readonly model: LayeredModel,
    readonly values = new Float32Array(FarmState.length(model)),
  ) {
    let next = HEADER;
    const take = (length: number): Float32Array => {
      next += length;
      return values.subarray(next - length, next);
    };
    this.normal = take(CHANNEL_COUNT);
    this.precision = take(CHANNEL_COUNT);
    this.acute = take(model.farm.acute.states);
    this.slow = take(model.farm.slow.states);
    this.absorbed = take(model.farm.slow.states);
  }

  /** How many of today's bags have been weighed already. */
  get earlierBags(): number {
    return this.values[BAGS_TODAY] as number;
  }

  /** How much more than the average farm this one feels the weather: 0.5 is half as much again. */
  get sensitivity(): Belief {
    const variance =
      1 / (1 / (SENSITIVITY_SPREAD * SENSITIVITY_SPREAD) + (this.values[SENSITIVITY_PRECISION] as number));
    return { mean: this.values[SENSITIVITY] as number, variance };
  }

  learnSensitivity(change: number, precision: number): void {
    this.values[SENSITIVITY] = Math.max(-1, (this.values[SENSITIVITY] as number) + change);
    (this.values[SENSITIVITY_PRECISION] as number) += precision;
  }

  normalVariance(channel: number, { spread, poor_only }: Habits): number {
    const prior = (spread[channel] as number) + (poor_only ? 0.5 * (BETWEEN_REGIONS[channel] as number) : 0);
    return 1 / (1 / prior + (this.precision[channel] as number));
  }

  /** Brings the farm up to this day. Does nothing the second time on one day. */
  advance(circumstances: Circumstances, { poor_only }: Habits): void {
    const last = this.values[LAST_DAY] as number;
    if (last === circumstances.day) return;
    const days = last === 0 ? LONGEST_GAP : circumstances.day - last;
    this.values[LAST_DAY] = circumstances.day;
    this.values[BAGS_TODAY] = 0;
    for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
      const precision = this.precision[channel] as number;
      this.precision[channel] = precision / (1 + precision * days * (DAILY_DRIFT[channel] as number));
    }
    const sensed = this.values[SENSITIVITY_PRECISION] as number;
    this.values[SENSITIVITY_PRECISION] = sensed / (1 + sensed * days * SENSITIVITY_DAILY_DRIFT);
    this.model.farm.acute.advance(this.acute, poor_only ? days + Math.max(0, days - HIDDEN_DAYS) : days, circumstances);
    this.advanceSlow(last === 0 ? UNWATCHED_SLOW_DAYS : days, circumstances);
  }

  /** The `trail` of the note on its latest delivery. */
  get trail(): number {
    return this.values[TRAIL] as number;
  }

  set trail(trail: number) {
    this.values[TRAIL] = trail;
  }

  countBag(): void {
    (this.values[BAGS_TODAY] as number)++;
  }

  /** True at most once in so many days, so that a sum over those days counts each farm once. */
  firstAilingWithin(days: number, day: number): boolean {
    if (day - (this.values[COUNTED_AILING] as number) < days) return false;
    this.values[COUNTED_AILING] = day;
    return true;
  }

  /** What was absorbed moves along with the chances. */
  private advanceSlow(days: number, circumstances: Circumstances): void {
    const { slow } = this.model.farm;
    for (let state = 1; state < slow.states; state++) (this.absorbed[state] as number) *= this.slow[state] as number;
    const carried = slow.carried(this.absorbed, days);
    slow.advance(this.slow, days, circumstances);
    for (let state = 1; state < slow.states; state++) {
      const chance = this.slow[state] as number;
      this.absorbed[state] = chance === 0 ? 0 : (carried[state] as number) / chance;
    }
  }
}
