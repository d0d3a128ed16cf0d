import { type Belief, clamp } from "../evidence/statistics.js";
import { firstState, type Prompt } from "./cause-chain.js";
import { CHANNEL_COUNT, isLeaf, zeroByChannel } from "./channels.js";
import { SIZE_COUNT } from "./course.js";
import { blankNodes, type Curve, type Curves, LOWEST, NODES, productOf, STEP, Table, tabled } from "./curve.js";
import type { Forecast } from "./farm-forecast.js";
import type { FarmState } from "./farm-state.js";
import type { LayeredModel } from "./layered-model.js";
import { countLikelihood, intervalLikelihood, normalBelow } from "./likelihood.js";
import type { Observation } from "./observation.js";
import { ratioAtSize, wordRatios } from "./testimony.js";

/**
 * A delivery, with its farm, the farm's own events and what that morning led one to expect of it. `weight` is how much it counts: a farm's
 * bags, or a lorry's, count as one between them.
 */
export type Witness = { seen: Observation; farm: FarmState; prompts: Prompt[]; forecasts: Forecast[]; weight: number };

/** Where only poor bags are recorded: how far a sound farm is from being one, and how fully to allow for that. */
export type Selection = { margin: number; strength: number };

// More farms than this at one place on one day share so much that they say no more.
const MOST_WITNESSES = 14;
// Notices of poor bags say nothing of how many were sound, so many of them are no crowd.
const MOST_NOTICES = 2;
const UNEVENNESS = 0.18;
// The likelihood of a figure that has nothing to do with the rest: a slip of the pen, or a farm that a cause passed by.
const STRAY = { measured: 5e-4, censored: 0.008 };
const CLIPPED_DEVIATIONS = 3;
const SELECTED = { anyway: 0.06, deviation: 6 };

const LEAST_MARK = 0.2;
const LEAST_TROUBLE = 0.002;
// A product of likelihoods is set aside before it can underflow.
const FIGURES_A_PRODUCT = 64;

/** The chance that a farm's own causes move one channel, and the moments of that shift. */
type Trouble = { chance: number; mean: number; meanSquare: number };

/** By channel, for the witness in hand. */
const troubles: Trouble[] = Array.from({ length: CHANNEL_COUNT }, () => ({ chance: 0.5, mean: 0.5, meanSquare: 0.5 }));

let worded = new Float32Array(0);

/** A farm's chances, given the ratio of the grader's words for each cause. It holds until the next call. */
function afterWords(chances: Float32Array, ratios: readonly number[]): Float32Array {
  if (worded.length !== chances.length) worded = new Float32Array(chances.length);
  let total = chances[0] as number;
  for (let cause = 0, state = 1; cause < ratios.length; cause++) {
    for (let step = 0; step < SIZE_COUNT; step++, state++) {
      worded[state] = (chances[state] as number) * ratioAtSize(ratios[cause] as number, step);
      total += worded[state] as number;
    }
  }
  for (let state = 1; state < worded.length; state++) (worded[state] as number) *= 1 / total;
  return worded;
}

/** Fills `troubles` from the farm's acute causes, before its figures are seen but after the grader's words. */
function expectTroubles(model: LayeredModel, { seen, farm, forecasts }: Witness): void {
  for (const { figure } of forecasts) {
    const trouble = troubles[figure.channel] as Trouble;
    trouble.chance = trouble.mean = trouble.meanSquare = 0;
  }
  if (seen.lorry_count) return;
  const { acute } = model.farm;
  const ratios = seen.words && wordRatios(model, acute, seen.words, []);
  const chances = ratios ? afterWords(farm.acute, ratios) : farm.acute;

  for (let cause = 0; cause < acute.causes.length; cause++) {
    let chance = 0;
    let points = 0;
    let meanSquare = 0;
    for (let state = firstState(cause), end = state + SIZE_COUNT; state < end; state++) {
      const ofState = chances[state] as number;
      const size = acute.points(state);
      chance += ofState;
      points += ofState * size;
      meanSquare += ofState * size * size;
    }
    if (chance <= LEAST_TROUBLE / 2) continue;
    const marks = acute.marks[cause] as Float64Array;
    for (const { figure } of forecasts) {
      const mark = marks[figure.channel] as number;
      if (isLeaf(figure.channel) && mark < LEAST_MARK) continue;
      const trouble = troubles[figure.channel] as Trouble;
      trouble.chance += chance;
      trouble.mean += mark * points;
      trouble.meanSquare += mark * mark * meanSquare;
    }
  }
}

const mixture = new Float64Array(NODES);

function addAtEachShift({ figure, noise }: Forecast, chance: number, mean: number, uncertainty: number): void {
  const { low, high } = figure;
  for (let node = 0; node < NODES; node++) {
    const shift = LOWEST + node * STEP;
    const uneven = uncertainty + UNEVENNESS * UNEVENNESS * shift * shift;
    (mixture[node] as number) +=
      chance *
      (low === high
        ? countLikelihood(low, mean + shift, uneven, noise)
        : intervalLikelihood(figure, mean + shift, uneven, noise));
  }
}

/** Multiplies in one figure's likelihood at each shift: a mixture of a sound farm, a troubled one, and a stray figure. */
function multiplyByLeaf(product: number[], weight: number, expected: Belief, forecast: Forecast): void {
  const { figure } = forecast;
  const trouble = troubles[figure.channel] as Trouble;
  const sound = expected.mean + forecast.normal + forecast.slow;
  const uncertainty = forecast.normalVariance + forecast.slowVariance;
  const chance = trouble.chance < LEAST_TROUBLE ? 0 : trouble.chance;
  const size = chance === 0 ? 0 : trouble.mean / chance;
  const sizeVariance = chance === 0 ? 0 : Math.max(0, trouble.meanSquare / chance - size * size);
  const stray = figure.low === figure.high ? STRAY.measured : STRAY.censored;
  mixture.fill(stray);
  addAtEachShift(forecast, 1 - chance, sound, uncertainty);
  if (chance > 0) addAtEachShift(forecast, chance, sound + size, uncertainty + sizeVariance);
  for (let node = 0; node < NODES; node++) {
    const likelihood = mixture[node] as number;
    (product[node] as number) *= weight === 1 ? likelihood : likelihood ** weight;
  }
}

function addOther(curve: Curve, weight: number, expected: Belief, forecast: Forecast): void {
  const trouble = troubles[forecast.figure.channel] as Trouble;
  const variance = forecast.noise + forecast.normalVariance + forecast.slowVariance + trouble.meanSquare;
  const reach = CLIPPED_DEVIATIONS * Math.sqrt(variance + expected.variance);
  const offset = forecast.figure.low - expected.mean - forecast.normal - forecast.slow - trouble.mean;
  curve.precision += weight / variance;
  curve.slope += (weight * clamp(offset, -reach, reach)) / variance;
}

function scaledToTop(product: number[]): void {
  let top = 0;
  for (const value of product) if (value > top) top = value;
  for (let node = 0; node < NODES; node++) (product[node] as number) *= 1 / top;
}

/** What a few witnesses say. It adds their weights to `farms`. */
function curvesOfFew(model: LayeredModel, witnesses: Witness[], expected: Belief[], farms: number[]): Curves {
  const curves: Curves = new Array(CHANNEL_COUNT).fill(null);
  for (const witness of witnesses) {
    const { weight, forecasts } = witness;
    expectTroubles(model, witness);
    for (const forecast of forecasts) {
      const { channel } = forecast.figure;
      curves[channel] ??= { table: isLeaf(channel) ? Table.ofPlain(blankNodes()) : null, precision: 0, slope: 0 };
      const curve = curves[channel];
      (farms[channel] as number) += weight;
      if (curve.table) multiplyByLeaf(curve.table.plain, weight, expected[channel] as Belief, forecast);
      else addOther(curve, weight, expected[channel] as Belief, forecast);
    }
  }
  for (const curve of curves) if (curve?.table) scaledToTop(curve.table.plain);
  return curves;
}

/** The chance that a bag is poor at each shift. One that is on record only for that is no evidence that leaf in general was. */
function chanceOfRecord({ margin }: Selection): Curve {
  const chanceAt = (node: number): number =>
    SELECTED.anyway + (1 - SELECTED.anyway) * normalBelow((LOWEST + node * STEP - margin) / SELECTED.deviation);
  return tabled(Table.ofPlain(blankNodes().map((_, node) => chanceAt(node))));
}

/** What a cell's deliveries say of a shift that they share, over and above `expected`, each farm's own causes allowed for. */
export function cellCurves(
  model: LayeredModel,
  witnesses: Witness[],
  expected: Belief[],
  selection: Selection | null,
): Curves {
  const farms = zeroByChannel();
  const groups: Curves[] = [];
  for (let first = 0; first < witnesses.length; first += FIGURES_A_PRODUCT) {
    groups.push(curvesOfFew(model, witnesses.slice(first, first + FIGURES_A_PRODUCT), expected, farms));
  }

  const notices = selection !== null && witnesses.every(({ seen }) => seen.delivery.reported_poor);
  return farms.map((crowd, channel) => {
    if (crowd === 0) return null;
    const power = Math.min(1, (notices ? MOST_NOTICES : MOST_WITNESSES) / crowd);
    const parts = groups.map((curves) => curves[channel] ?? null).filter((curve) => curve !== null);
    if (selection && isLeaf(channel)) {
      const ofRecord = -selection.strength * crowd;
      return productOf([chanceOfRecord(selection), ...parts], (index) => power * (index === 0 ? ofRecord : 1));
    }
    return parts.length === 1 && power === 1 ? (parts[0] as Curve) : productOf(parts, () => power);
  });
}
