import type { Cause } from "../../catalogue/causes-file.js";
import { normalBelow } from "./likelihood.js";

/** The sizes, in points of primary leaf, that a cause can have. */
export const SIZES = [1.5, 3.2, 5, 7.5, 10, 13, 17, 22, 30, 42];
export const SIZE_COUNT = SIZES.length;

/** What some days do to a cause: `moves[from * SIZE_COUNT + to]`, and where the cases that began in them have got to. */
export type Passage = { moves: Float64Array; begun: Float64Array };

/** How a cause begins, moves between sizes and ends, as a Markov chain in days. */
export type Course = {
  /** Where a new case starts. Sums to 1. */
  onset: Float64Array;
  /** `begun` is scaled so that, after long enough, it sums to 1. */
  over(days: number): Passage;
};

export const LONGEST_GAP = 400;
// No case keeps exactly its size.
const DAILY_WANDER = 0.012;

const size = (index: number): number => SIZES[index] ?? Number.POSITIVE_INFINITY;

/** The chance that a case is, or grows to be, of this size or more. */
function reaches({ size: { typical, spread } }: Cause, index: number): number {
  if (index === 0) return 1;
  const boundary = Math.sqrt(size(index - 1) * size(index));
  return index === SIZE_COUNT ? 0 : normalBelow(Math.log(Math.abs(typical) / boundary) / spread);
}

function oneDay(cause: Cause): Float64Array {
  const { lasts_days, rises_per_day, fades_per_day } = cause.course;
  const moves = new Float64Array(SIZE_COUNT * SIZE_COUNT);
  const survives = Math.exp(-1 / lasts_days);
  const wander = cause.slow ? 0 : DAILY_WANDER;
  for (let from = 0; from < SIZE_COUNT; from++) {
    const goesOn = reaches(cause, from + 1) / reaches(cause, from);
    const up = (wander + rises_per_day / (size(from + 1) - size(from))) * goesOn ** (rises_per_day > 0 ? 3 : 1);
    const down = wander + fades_per_day / (size(from) - (SIZES[from - 1] ?? 0));
    if (from + 1 < SIZE_COUNT) moves[from * SIZE_COUNT + from + 1] = survives * up;
    if (from > 0) moves[from * SIZE_COUNT + from - 1] = survives * down;
    moves[from * SIZE_COUNT + from] = survives * Math.max(0, 1 - up - down);
  }
  return moves;
}

/** Rows of chances over the sizes, a day later. */
function moved(rows: Float64Array, daily: Float64Array): Float64Array {
  return rows.map((_, index) => {
    const to = index % SIZE_COUNT;
    let total = 0;
    for (let from = Math.max(0, to - 1); from <= Math.min(SIZE_COUNT - 1, to + 1); from++) {
      total += (rows[index - to + from] ?? 0) * (daily[from * SIZE_COUNT + to] ?? 0);
    }
    return total;
  });
}

export function courseOf(cause: Cause): Course {
  const gradual = cause.course.rises_per_day > 0;
  const onset = Float64Array.from(SIZES, (_, index) =>
    gradual ? Number(index === 0) : reaches(cause, index) - reaches(cause, index + 1),
  );
  const daily = oneDay(cause);

  let caseDays = 0;
  let alive: Float64Array = onset;
  for (let day = 0; day < LONGEST_GAP; day++) {
    caseDays += alive.reduce((total, chance) => total + chance);
    alive = moved(alive, daily);
  }

  const unmoved = daily.map((_, index) => Number(index % (SIZE_COUNT + 1) === 0));
  const passages: Passage[] = [{ moves: unmoved, begun: new Float64Array(SIZE_COUNT) }];
  function over(days: number): Passage {
    while (passages.length <= Math.min(days, LONGEST_GAP)) {
      const last = passages.at(-1) as Passage;
      const begun = moved(last.begun, daily).map((chance, index) => chance + (onset[index] ?? 0) / caseDays);
      passages.push({ moves: moved(last.moves, daily), begun });
    }
    return passages[Math.min(days, LONGEST_GAP)] as Passage;
  }
  return { onset, over };
}

/** What some days do to all of a chain's causes. The moves out of a state run from its `firstMove` to the next state's. */
export type ChainPassage = { begun: Float64Array; firstMove: Int32Array; targets: Int32Array; chances: Float64Array };

const LEAST_MOVE = 1e-6;

/** State 0, in which no cause is at work, has no moves of its own. */
export function chainPassage(courses: Course[], days: number): ChainPassage {
  const [begun, firstMove, targets, chances]: [number[], number[], number[], number[]] = [[0], [0], [], []];
  for (const course of courses) {
    const [passage, first] = [course.over(days), begun.length];
    begun.push(...passage.begun);
    for (const [index, chance] of passage.moves.entries()) {
      if (index % SIZE_COUNT === 0) firstMove.push(targets.length);
      if (chance < LEAST_MOVE) continue;
      targets.push(first + (index % SIZE_COUNT));
      chances.push(chance);
    }
  }
  return {
    begun: Float64Array.from(begun),
    firstMove: Int32Array.from([...firstMove, targets.length]),
    targets: Int32Array.from(targets),
    chances: Float64Array.from(chances),
  };
}
