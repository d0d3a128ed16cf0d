import type { Belief } from "../evidence/statistics.js";
import type { CellLayers, Scenario } from "./cell-layers.js";
import { CHANNEL_COUNT, isLeaf } from "./channels.js";
import type { Forecast } from "./farm-forecast.js";
import { intervalLikelihood, nearest, noiseAt } from "./likelihood.js";

/** Farms feel a shared cause unequally, by about this share of it. */
export const UNEVENNESS = 0.2;
// No cause leaves exactly its usual marks. These are standard deviations, as shares of its points or of its mark.
const SLACK = { anyLeaf: 0.06, leaf: 0.14, other: 0.55 };
// Counts stray further than a normal curve allows, so their errors follow Student's t.
const DEGREES_OF_FREEDOM = 15;
const LEAST_CHANCE_OF_INTERVAL = 1e-5;

/** The power (ν + 1) / 2 in Student's density, by squaring, which is several times quicker. */
function studentPower(value: number): number {
  const square = value * value;
  const fourth = square * square;
  return fourth * fourth;
}

export const NO_MARKS = new Float64Array(CHANNEL_COUNT);

/**
 * The likelihood of one delivery's figures under one scenario, as a function of what the farm's own cause did.
 * It is the innermost loop of the model, so one instance is filled again for each delivery.
 */
export class DeliveryLikelihood {
  private forecasts: Forecast[] = [];
  /** By figure: what is expected of a sound farm, and the variance of that expectation. */
  private readonly means = new Float64Array(CHANNEL_COUNT);
  private readonly variances = new Float64Array(CHANNEL_COUNT);

  expect(forecasts: Forecast[], scenario: Scenario, cell: CellLayers, sensitivity: Belief): void {
    this.forecasts = forecasts;
    for (let index = 0; index < forecasts.length; index++) {
      const { figure, normal, normalVariance } = forecasts[index] as Forecast;
      const shared = scenario.mean[figure.channel] as number;
      const weather = cell.weather[figure.channel] as number;
      const sharedRise = shared - (cell.levels[figure.channel] as number);
      const uneven = (UNEVENNESS * sharedRise) ** 2 + sensitivity.variance * weather ** 2;
      this.means[index] = shared + normal + sensitivity.mean * weather;
      this.variances[index] = normalVariance + (scenario.variance[figure.channel] as number) + uneven;
    }
  }

  /** From here on, slow causes are taken to be as they were forecast. */
  allowForSlowCauses(): void {
    for (let index = 0; index < this.forecasts.length; index++) {
      const { slow, slowVariance } = this.forecasts[index] as Forecast;
      (this.means[index] as number) += slow;
      (this.variances[index] as number) += slowVariance;
    }
  }

  /** If a cause with these marks cost so many points. */
  given(marks: Float64Array, points: number): number {
    const anyLeafSlack = (SLACK.anyLeaf * points) ** 2;
    let ofIntervals = 1;
    // Each measured figure's 1 + z² / ν, as a fraction, so that there is one division in all.
    let numerator = 1;
    let denominator = 1;
    let spreads = 1;
    for (let index = 0; index < this.forecasts.length; index++) {
      const { figure, noise } = this.forecasts[index] as Forecast;
      const { channel, low, high } = figure;
      const shift = points * (marks[channel] as number);
      const slack = isLeaf(channel) ? anyLeafSlack + (SLACK.leaf * shift) ** 2 : (SLACK.other * shift) ** 2;
      const mean = (this.means[index] as number) + shift;
      const uncertainty = (this.variances[index] as number) + slack;
      if (low !== high) {
        ofIntervals *= intervalLikelihood(figure, mean, uncertainty, noise) + LEAST_CHANCE_OF_INTERVAL;
        continue;
      }
      const scale = DEGREES_OF_FREEDOM * (uncertainty + noiseAt(channel, (2 * mean + low) * (1 / 3), noise));
      numerator *= scale + (low - mean) ** 2;
      denominator *= scale;
      spreads *= uncertainty + noiseAt(channel, low, noise);
    }
    return (ofIntervals * studentPower(denominator / numerator)) / Math.sqrt(spreads);
  }

  /**
   * By channel, into `room`: the most that a cause could raise the likelihood by moving that figure, signed by the
   * way in which it would have to move it.
   */
  roomForCauses(room: Float64Array): void {
    room.fill(0);
    for (let index = 0; index < this.forecasts.length; index++) {
      const { figure, noise } = this.forecasts[index] as Forecast;
      const mean = this.means[index] as number;
      const uncertainty = this.variances[index] as number;
      const offset = nearest(figure, mean) - mean;
      if (figure.low === figure.high) {
        const variance = uncertainty + noiseAt(figure.channel, mean + offset / 3, noise);
        room[figure.channel] = Math.sign(offset) * studentPower(1 + offset ** 2 / (DEGREES_OF_FREEDOM * variance));
      } else if (offset >= 0) {
        room[figure.channel] = 1 / (intervalLikelihood(figure, mean, uncertainty, noise) + LEAST_CHANCE_OF_INTERVAL);
      }
    }
  }
}
