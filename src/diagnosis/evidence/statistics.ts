/** A normal distribution. */
export type Belief = { mean: number; variance: number };

// It runs in the inner loops, and Math.min and Math.max have to look for negative zero.
export function clamp(value: number, low: number, high: number): number {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

/** 0 at `from`, 1 at `to`, and in proportion between. */
export const ramp = (value: number, from: number, to: number): number => clamp((value - from) / (to - from), 0, 1);

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const logit = (probability: number): number => Math.log(probability / (1 - probability));

const SCALES = [1, 10, 100, 1000];

export function rounded(value: number, digits: number): number {
  const scale = SCALES[digits] ?? 10 ** digits;
  // Adding zero turns -0 into 0, which JSON would do later anyway.
  return Math.round(value * scale) / scale + 0;
}

export function sum<T>(items: readonly T[], value: (item: T) => number): number {
  let total = 0;
  // Arrays of every kind come through here, and an iterator over them would be made anew at each call.
  for (let index = 0; index < items.length; index++) total += value(items[index] as T);
  return total;
}

export const mean = (values: readonly number[]): number => sum(values, (value) => value) / values.length;

export function greatest<T>(items: readonly T[], value: (item: T) => number): T | undefined {
  let best: T | undefined;
  let most = 0;
  for (const item of items) {
    const size = value(item);
    if (best !== undefined && !(size > most)) continue;
    best = item;
    most = size;
  }
  return best;
}

export const ascending = (values: ArrayLike<number>): Float64Array => new Float64Array(values).sort();

export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? 0;
  return below + ((sorted[Math.ceil(position)] ?? 0) - below) * (position % 1);
}

/** Reorders the first `count` values so that none before `rank` is greater than the value there, and none after it less. */
function select(values: Float64Array, count: number, rank: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const pivot = values[rank] as number;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const held = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank] as number;
}

/** It reorders them. A diagnosis takes a dozen medians, so they are selected, not sorted. */
export function medianOfFirst(values: Float64Array, count: number): number {
  const middle = count >> 1;
  const upper = select(values, count, middle);
  if (count % 2 === 1) return upper;
  let lower = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < middle; index++) if ((values[index] as number) > lower) lower = values[index] as number;
  return lower + (upper - lower) / 2;
}

/** 0 for no values. */
export const median = (values: readonly number[]): number =>
  values.length === 0 ? 0 : medianOfFirst(Float64Array.from(values), values.length);

/** Up to a constant that cancels wherever two are compared. */
export const logDensity = (offset: number, variance: number): number =>
  -0.5 * (Math.log(variance) + (offset * offset) / variance);
