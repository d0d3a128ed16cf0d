import type { CauseEstimate } from "./cause-chain.js";
import type { CellLayers, Habits } from "./cell-layers.js";
import { type Forecast, forecastsOf } from "./farm-forecast.js";
import { type Residual, updateNormal } from "./farm-normal.js";
import { updateCauses } from "./farm-posterior.js";
import type { FarmState } from "./farm-state.js";
import type { LayeredModel } from "./layered-model.js";
import type { Observation } from "./observation.js";

/** What one delivery showed of its farm. */
export type FarmWeighing = {
  causes: CauseEstimate[];
  /** The farm's sensitivity to the weather, before this delivery. */
  sensitivity: number;
  residuals: Residual[];
};

/** Updates a farm, already advanced to the day, with one delivery. `thatMorning` still holds for its first bag. */
export function weighFarm(
  model: LayeredModel,
  farm: FarmState,
  seen: Observation,
  cell: CellLayers,
  habits: Habits,
  thatMorning?: Forecast[],
): FarmWeighing {
  const forecasts =
    thatMorning && farm.earlierBags === 0
      ? thatMorning
      : forecastsOf(model, farm, seen, habits).filter(({ figure }) => cell.channels.includes(figure.channel));
  const sensitivity = farm.sensitivity.mean;

  // A lorry's count says nothing of any one farm on it.
  const ofFarm = !seen.lorry_count;
  if (ofFarm) updateCauses(model, farm, forecasts, cell, seen.words);
  const acute = ofFarm ? model.farm.acute.estimates(farm.acute) : [];

  const residuals = updateNormal(model, farm, forecasts, { cell, acute, habits });
  farm.countBag();
  return { causes: ofFarm ? model.farm.slow.estimates(farm.slow, acute) : [], sensitivity, residuals };
}
