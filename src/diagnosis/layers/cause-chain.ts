import type { Cause, Drivers } from "../../catalogue/causes-file.js";
import { byChannel, CHANNEL_COUNT, LOSS } from "./channels.js";
import { type ChainPassage, type Course, chainPassage, courseOf, LONGEST_GAP, SIZE_COUNT, SIZES } from "./course.js";

/** A recorded event, on a day number. */
export type Prompt = { kind: string; day: number };

/** What bears on the chance that a cause begins. */
export type Circumstances = {
  day: number;
  drivers: Drivers;
  prompts: readonly Prompt[];
  /** Each cause's base rate, where the factory's past has changed it. */
  rates: Readonly<Record<string, number>>;
  no_grader: boolean;
  lorry_counts: boolean;
  /** Whether the leaf's moisture was measured. */
  moisture: boolean;
};

/** A cause matters to a bag from this many points of primary leaf. */
export const MATERIAL_POINTS = 2;
/** A state less likely than this is not worth weighing. */
export const NEGLIGIBLE = 1e-8;

/** One cause's posterior. The moments are of the points that it cost, counting 0 where it did not act. */
export type CauseEstimate = {
  cause: Cause;
  /** By channel, for each point. */
  marks: Float64Array;
  /** That it is at work at all, and that it costs enough to matter. */
  chance: number;
  probability: number;
  points: number;
  meanSquare: number;
};

// However sure yesterday was, today may be sound.
const MOST_TROUBLED = 0.998;

/** The causes of one layer, as rivals: state 0 is that none is at work, and each other state is one cause at one size. */
export class CauseChain {
  readonly states: number;
  /** `shifts[state * CHANNEL_COUNT + channel]` */
  readonly shifts: Float64Array;
  readonly marks: Float64Array[];
  private readonly courses: Course[];
  private readonly passages = new Array<ChainPassage | null>(LONGEST_GAP + 1).fill(null);
  /** By state: what it costs, where a new case starts, and room to work in. */
  private readonly sizes: Float64Array;
  private readonly onsets: Float64Array;
  private readonly next: Float64Array;
  private readonly lastCarried: Float64Array;
  private readonly drivers: { cause: number; name: keyof Drivers; height: number }[];
  /** By cause, for each day's habits. */
  private readonly rates = new WeakMap<Circumstances["rates"], number[]>();
  /** By cause, for the drivers last asked about. Every farm at a place asks about the same ones. */
  private readonly driven: Float64Array;
  private lastDrivers: Drivers | null = null;

  constructor(readonly causes: Cause[]) {
    this.states = 1 + causes.length * SIZE_COUNT;
    this.marks = causes.map((cause) => byChannel(cause.marks));
    this.courses = causes.map(courseOf);
    this.drivers = causes.flatMap(({ driven_by }, cause) =>
      Object.entries(driven_by).map(([name, height]) => ({ cause, name: name as keyof Drivers, height })),
    );
    this.driven = new Float64Array(causes.length);
    this.shifts = new Float64Array(this.states * CHANNEL_COUNT);
    for (const [index, cause] of causes.entries()) {
      for (const [step, size] of SIZES.entries()) {
        const shifts = (this.marks[index] as Float64Array).map((mark) => mark * size * Math.sign(cause.size.typical));
        this.shifts.set(shifts, (firstState(index) + step) * CHANNEL_COUNT);
      }
    }
    this.sizes = this.shifts.filter((_, index) => index % CHANNEL_COUNT === LOSS);
    this.onsets = Float64Array.from([0, ...this.courses.flatMap(({ onset }) => [...onset])]);
    this.next = new Float64Array(this.states);
    this.lastCarried = new Float64Array(this.states);
  }

  /** The index of a state's cause, or -1. */
  causeOf(state: number): number {
    return state === 0 ? -1 : ((state - 1) / SIZE_COUNT) | 0;
  }

  points(state: number): number {
    return this.sizes[state] as number;
  }

  /** Each cause that may be at work, given the chances of the states. They are added to any `estimates` given. */
  estimates(chances: Float32Array, estimates: CauseEstimate[] = []): CauseEstimate[] {
    for (let index = 0; index < this.causes.length; index++) {
      let chance = 0;
      let probability = 0;
      let points = 0;
      let meanSquare = 0;
      for (let state = firstState(index), end = state + SIZE_COUNT; state < end; state++) {
        const ofState = chances[state] as number;
        if (ofState === 0) continue;
        const size = this.points(state);
        chance += ofState;
        if (size >= MATERIAL_POINTS) probability += ofState;
        points += ofState * size;
        meanSquare += ofState * size * size;
      }
      if (chance === 0) continue;
      const cause = this.causes[index] as Cause;
      estimates.push({ cause, marks: this.marks[index] as Float64Array, chance, probability, points, meanSquare });
    }
    return estimates;
  }

  /** The prediction step: moves the chances of the states on by `days`. */
  advance(chances: Float32Array, days: number, circumstances: Circumstances): void {
    if (days === 0) return;
    const { next, onsets } = this;
    const { begun } = this.passage(days);
    const rates = this.ratesUnder(circumstances.rates);
    const driven = this.chancesDrivenBy(circumstances.drivers);
    for (let index = 0; index < this.causes.length; index++) {
      const cause = this.causes[index] as Cause;
      const possible = cause.only_with === null || circumstances[cause.only_with];
      const rate = possible ? (rates[index] as number) : 0;
      const provoked = possible ? (driven[index] as number) + promptedChance(cause, days, circumstances) : 0;
      for (let state = firstState(index), end = state + SIZE_COUNT; state < end; state++) {
        next[state] = rate * (begun[state] as number) + provoked * (onsets[state] as number);
      }
    }
    this.carry(chances, days, next);

    let total = 0;
    for (let state = 1; state < next.length; state++) {
      const chance = (next[state] as number) < NEGLIGIBLE ? 0 : (next[state] as number);
      chances[state] = chance;
      total += chance;
    }
    if (total > MOST_TROUBLED) {
      for (let state = 1; state < this.states; state++) (chances[state] as number) *= MOST_TROUBLED / total;
    }
    chances[0] = 1 - Math.min(MOST_TROUBLED, total);
  }

  /** What so many days make of these amounts, one for each state, as cases grow, fade and end. It holds until the next call. */
  carried(amounts: Float32Array, days: number): Float64Array {
    this.carry(amounts, days, this.lastCarried.fill(0));
    return this.lastCarried;
  }

  private carry(amounts: Float32Array, days: number, into: Float64Array): void {
    const { firstMove, targets, chances } = this.passage(days);
    for (let state = 1; state < into.length; state++) {
      const amount = amounts[state] as number;
      if (amount === 0) continue;
      for (let move = firstMove[state] as number, end = firstMove[state + 1] as number; move < end; move++) {
        (into[targets[move] as number] as number) += amount * (chances[move] as number);
      }
    }
  }

  private passage(days: number): ChainPassage {
    const gap = Math.min(days, LONGEST_GAP);
    this.passages[gap] ??= chainPassage(this.courses, gap);
    return this.passages[gap];
  }

  private ratesUnder(learnt: Circumstances["rates"]): number[] {
    let rates = this.rates.get(learnt);
    if (!rates) {
      rates = this.causes.map(({ id, base_rate }) => learnt[id] ?? base_rate);
      this.rates.set(learnt, rates);
    }
    return rates;
  }

  /** The chance that the weather or the neighbours have set each cause off. */
  private chancesDrivenBy(drivers: Drivers): Float64Array {
    if (drivers === this.lastDrivers) return this.driven;
    this.lastDrivers = drivers;
    this.driven.fill(0);
    for (const { cause, name, height } of this.drivers) (this.driven[cause] as number) += height * drivers[name];
    return this.driven;
  }
}

/** The state in which a cause has its least size. */
export const firstState = (cause: number): number => 1 + cause * SIZE_COUNT;

/** The chance that a recorded event has set a cause off. */
function promptedChance(
  { prompted_by: prompted, course }: Cause,
  days: number,
  { day, prompts }: Circumstances,
): number {
  if (prompts.length === 0 || !prompted) return 0;
  const [from, to] = prompted.days;
  // What lasts is still there at the first delivery after it.
  const latest = to + Math.min(days - 1, course.lasts_days);
  const bears = (prompt: Prompt): boolean =>
    prompt.kind === prompted.event && day - prompt.day >= from && day - prompt.day <= latest;
  return prompts.some(bears) ? prompted.chance : 0;
}
