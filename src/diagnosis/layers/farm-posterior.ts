import type { SymptomMatch } from "../../catalogue/condition.js";
import { type CauseChain, firstState } from "./cause-chain.js";
import type { CellLayers } from "./cell-layers.js";
import { CHANNEL_COUNT } from "./channels.js";
import { SIZE_COUNT } from "./course.js";
import { DeliveryLikelihood, NO_MARKS } from "./delivery-likelihood.js";
import type { Forecast } from "./farm-forecast.js";
import type { FarmState } from "./farm-state.js";
import type { LayeredModel } from "./layered-model.js";
import { ratioAtSize, wordRatios } from "./testimony.js";

/**
 * A state is dropped unweighed where its odds against a sound farm cannot reach these. A slow cause needs the lower
 * mark, since its evidence builds up over months.
 */
export const LEAST_ODDS = { acute: 2e-4, slow: 5e-6 };

const likelihood = new DeliveryLikelihood();
const room = new Float64Array(CHANNEL_COUNT);

/** The most that a cause with these marks could multiply the likelihood by. */
function greatestRatio(marks: Float64Array): number {
  let ratio = 1;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    const available = room[channel] as number;
    if (available * (marks[channel] as number) > 0) ratio *= Math.abs(available);
  }
  return ratio;
}

type ChainPrior = {
  chain: CauseChain;
  chances: Float32Array;
  /** By state: points that are not to be looked for, since the farm's normal holds them. */
  absorbed: Float32Array | null;
  /** By cause. */
  words: readonly number[] | null;
  leastOdds: number;
};

/** Sets `odds` to prior times likelihood, for each state in which a cause acts, and gives their sum. */
function weighStates(
  { chain, chances, absorbed, words, leastOdds }: ChainPrior,
  ifSound: number,
  odds: Float64Array,
): number {
  const least = leastOdds * ifSound * (chances[0] as number);
  let total = 0;
  for (let index = 0; index < chain.causes.length; index++) {
    const marks = chain.marks[index] as Float64Array;
    let ceiling = ifSound * greatestRatio(marks);
    const wordRatio = words ? (words[index] as number) : 1;
    const first = firstState(index);
    let previous = absorbed ? 0 : ifSound;
    for (let step = 0; step < SIZE_COUNT; step++) {
      const state = first + step;
      const prior = (chances[state] as number) * ratioAtSize(wordRatio, step);
      odds[state] = 0;
      if (prior * ceiling <= least) continue;
      const fit = likelihood.given(marks, chain.points(state) - (absorbed ? (absorbed[state] as number) : 0));
      // The likelihood has one peak, so once it falls no greater size fits better.
      if (fit < previous) ceiling = fit;
      previous = fit;
      odds[state] = prior * fit;
      total += prior * fit;
    }
  }
  return total;
}

type Buffers = Record<"acuteOdds" | "slowOdds" | "acute" | "slow", Float64Array>;

const buffers = new WeakMap<LayeredModel, Buffers>();

function buffersFor(model: LayeredModel): Buffers {
  let found = buffers.get(model);
  if (!found) {
    const [acute, slow] = [new Float64Array(model.farm.acute.states), new Float64Array(model.farm.slow.states)];
    found = { acute, slow, acuteOdds: acute.slice(), slowOdds: slow.slice() };
    buffers.set(model, found);
  }
  return found;
}

/**
 * Bayes' rule over a farm's states, averaged over the cell's scenarios. The rivals are: no acute cause, with each slow
 * state; or an acute one, with the slow ones as they were forecast.
 */
export function updateCauses(
  model: LayeredModel,
  farm: FarmState,
  forecasts: Forecast[],
  cell: CellLayers,
  words: SymptomMatch | null,
): void {
  const priorOf = (kind: "acute" | "slow"): ChainPrior => ({
    chain: model.farm[kind],
    chances: farm[kind],
    absorbed: kind === "slow" ? farm.absorbed : null,
    words: words && wordRatios(model, model.farm[kind], words, cell.shares),
    leastOdds: LEAST_ODDS[kind],
  });
  const acutePrior = priorOf("acute");
  const slowPrior = priorOf("slow");
  const { acute, slow, acuteOdds, slowOdds } = buffersFor(model);
  const { sensitivity } = farm;
  acute.fill(0);
  slow.fill(0);

  for (const scenario of cell.scenarios) {
    likelihood.expect(forecasts, scenario, cell, sensitivity);
    likelihood.roomForCauses(room);
    const ifSound = likelihood.given(NO_MARKS, 0);
    slowOdds[0] = (farm.slow[0] as number) * ifSound;
    const anySlowState = slowOdds[0] + weighStates(slowPrior, ifSound, slowOdds);

    likelihood.allowForSlowCauses();
    likelihood.roomForCauses(room);
    const anyAcute = weighStates(acutePrior, likelihood.given(NO_MARKS, 0), acuteOdds);
    const noAcute = farm.acute[0] as number;
    acuteOdds[0] = noAcute * anySlowState;

    const scale = scenario.weight / (acuteOdds[0] + anyAcute);
    for (let state = 0; state < acute.length; state++) (acute[state] as number) += scale * (acuteOdds[state] as number);
    for (let state = 0; state < slow.length; state++) {
      (slow[state] as number) +=
        scale * (noAcute * (slowOdds[state] as number) + anyAcute * (farm.slow[state] as number));
    }
  }
  for (let state = 0; state < acute.length; state++) farm.acute[state] = acute[state] as number;
  for (let state = 0; state < slow.length; state++) farm.slow[state] = slow[state] as number;
}
