import { clamp } from "../evidence/statistics.js";
import { isLeaf } from "./channels.js";
import { type Figure, UNBOUNDED } from "./observation.js";

// A squared distance, in variances.
const IMPOSSIBLE_FROM = 18;
const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

/** The normal distribution function, to within 0.0002, with tails that stay accurate in ratio for a few deviations. */
export function normalBelow(z: number): number {
  const bounded = clamp(z, -7, 7);
  return 1 / (1 + Math.exp(-bounded * (1.5976 + 0.070566 * bounded * bounded)));
}

const normalDensity = (z: number): number => Math.exp(-0.5 * z * z) / ROOT_TWO_PI;

/**
 * The variance of a channel's figure when its true value is `value`. `noise` is the variance itself, or for leaf the
 * factory's multiple of a fair count's variance divided by the shoots counted.
 */
export function noiseAt(channel: number, value: number, noise: number): number {
  return isLeaf(channel) ? countNoise(value, noise) : noise;
}

function countNoise(value: number, noise: number): number {
  const share = clamp(value, 1, 90);
  return noise * share * (100 - share);
}

// The model takes 200 of these for each delivery, so they are read between the entries of a table.
const BELL_STEPS = 32;
const BELL = Float64Array.from({ length: IMPOSSIBLE_FROM * BELL_STEPS + 2 }, (_, step) =>
  Math.exp((-0.5 * step) / BELL_STEPS),
);

/**
 * How likely a count of leaf is, up to a constant, if its expected value is `mean`, with the variance `uncertainty`.
 * A count's spread grows with its size; taking the variance a third of the way to the count gives the binomial's skew.
 */
export function countLikelihood(count: number, mean: number, uncertainty: number, noise: number): number {
  const variance = uncertainty + countNoise((2 * mean + count) * (1 / 3), noise);
  const steps = (BELL_STEPS * (count - mean) * (count - mean)) / variance;
  if (steps > IMPOSSIBLE_FROM * BELL_STEPS) return 0;
  const step = steps | 0;
  const height = (BELL[step] as number) + (steps - step) * ((BELL[step + 1] as number) - (BELL[step] as number));
  return height / Math.sqrt(uncertainty + countNoise(count, noise));
}

/** As `countLikelihood`, for leaf that is known only to lie in an interval. */
export function intervalLikelihood(figure: Figure, mean: number, uncertainty: number, noise: number): number {
  return within(figure, mean, Math.sqrt(uncertainty + countNoise((2 * mean + nearest(figure, mean)) / 3, noise)));
}

export const nearest = ({ low, high }: Figure, value: number): number => clamp(value, low, high);

function within({ low, high }: Figure, mean: number, deviation: number): number {
  if (low === -UNBOUNDED) return normalBelow((high - mean) / deviation);
  if (high === UNBOUNDED) return normalBelow((mean - low) / deviation);
  const from = (low - mean) / deviation;
  const to = (high - mean) / deviation;
  return from > 0 ? normalBelow(-from) - normalBelow(-to) : normalBelow(to) - normalBelow(from);
}

/** `offset` is how far above `mean` the figure is expected to have been. `known` is 1 for a measured one, else less. */
export type Innovation = { offset: number; known: number };

/** The moments of a normal distribution that is cut to the figure's interval. */
export function innovationOf(figure: Figure, mean: number, variance: number): Innovation {
  if (figure.low === figure.high) return { offset: figure.low - mean, known: 1 };
  const deviation = Math.sqrt(variance);
  const mass = within(figure, mean, deviation);
  if (mass < 0.002) return { offset: nearest(figure, mean) - mean, known: 0.9 };
  const from = (figure.low - mean) / deviation;
  const to = (figure.high - mean) / deviation;
  const offset = (normalDensity(from) - normalDensity(to)) / mass;
  const known = offset ** 2 - (from * normalDensity(from) - to * normalDensity(to)) / mass;
  return { offset: offset * deviation, known: clamp(known, 0, 1) };
}
