import type { Marks } from "../../catalogue/causes-file.js";

/**
 * A channel is one figure that a delivery can report. The first seven are the sums of one or more of the three classes
 * of poor leaf, numbered by adding the classes' bits, so that a sheet which gives only a total is read like any other.
 */
export const COARSE = 1;
export const BANJI = 2;
export const DAMAGED = 4;
export const OVERGROWN = COARSE + BANJI;
export const LOSS = COARSE + BANJI + DAMAGED;
export const MOISTURE = 8;
export const WEIGHT = 9;
export const HOUR = 10;
export const ROUND = 0;
export const CHANNEL_COUNT = 11;
export const CHANNELS = Array.from({ length: CHANNEL_COUNT }, (_, channel) => channel);

// Having held fractions it stays an array of doubles, and so its copies need no converting.
const ZEROS = CHANNELS.map(() => 0.5).fill(0);
export const zeroByChannel = (): number[] => ZEROS.slice();

export const isLeaf = (channel: number): boolean => channel >= COARSE && channel <= LOSS;

export function byChannel({ coarse, banji, damaged, moisture, weight, hour, round }: Marks): Float64Array {
  const values = new Float64Array(CHANNEL_COUNT);
  for (let channel = COARSE; channel <= LOSS; channel++) {
    values[channel] =
      (channel & COARSE ? coarse : 0) + (channel & BANJI ? banji : 0) + (channel & DAMAGED ? damaged : 0);
  }
  values[MOISTURE] = moisture;
  values[WEIGHT] = weight;
  values[HOUR] = hour;
  values[ROUND] = round;
  return values;
}

/** Variances add across classes, so they are given as deviations and squared first. */
function variances(...deviations: [number, number, number, number, number, number, number]): Float64Array {
  const [coarse = 0, banji = 0, damaged = 0, moisture = 0, weight = 0, hour = 0, round = 0] = deviations.map(
    (deviation) => deviation ** 2,
  );
  return byChannel({ coarse, banji, damaged, moisture, weight, hour, round });
}

/** What is assumed of a factory before its first delivery. Weight and round are logs of kilograms and days. */
export const USUAL = byChannel({ coarse: 12, banji: 6, damaged: 3, moisture: 77.5, weight: 3, hour: 12, round: 1.5 });

// In the order coarse, banji, damaged, moisture, weight, hour, round.
export const BETWEEN_REGIONS = variances(4.5, 2.8, 1.8, 2.5, 1.2, 3, 1);
export const BETWEEN_POINTS = variances(1.5, 1, 0.5, 0.4, 0.25, 1.2, 0.2);
export const BETWEEN_FARMS = variances(2.8, 1.5, 0.9, 0.4, 0.5, 0.9, 0.25);
/** What a day adds to the uncertainty of a normal. */
export const DAILY_DRIFT = variances(0.08, 0.04, 0.03, 0.02, 0.004, 0.03, 0.01);
/** What all the bags at one place share on one day, for no reason that lasts. */
export const DAILY_NOISE = variances(0.8, 0.7, 0.7, 0.25, 0.025, 0.4, 0.1);
/** For leaf, a multiple of the variance of a fair count. For the rest, the variance itself. */
export const COUNTING_NOISE = variances(1, 1, 1, 1.1, 0.25, 2, 0.45).map((variance, channel) =>
  isLeaf(channel) ? 1.2 : variance,
);
