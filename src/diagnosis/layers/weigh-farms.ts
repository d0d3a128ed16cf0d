import { sum } from "../evidence/statistics.js";
import { AILING_DAYS, type CellLayers, type Habits } from "./cell-layers.js";
import { DAMAGED, isLeaf, OVERGROWN } from "./channels.js";
import type { HabitTally } from "./habit-tally.js";
import type { LayeredModel } from "./layered-model.js";
import type { WeighedDelivery } from "./points-cells.js";
import { type FarmWeighing, weighFarm } from "./weigh-farm.js";
import type { Cell } from "./weigh-region.js";

const CLEAR_RISE_POINTS = 6;

/** Whether the figures that hold any of these classes are clearly above the farm's normal. */
export function isRaised({ residuals }: FarmWeighing, classes: number): boolean {
  let rise = 0;
  for (const { channel, value, normal } of residuals) if (isLeaf(channel) && channel & classes) rise += value - normal;
  return rise >= CLEAR_RISE_POINTS;
}

/** Updates each farm of a settled cell, counts what they have in common into `layers`, and learns from them. */
export function weighFarms(
  { model, tally }: { model: LayeredModel; tally: HabitTally },
  cell: Cell,
  layers: CellLayers,
  habits: Habits,
): WeighedDelivery[] {
  const counted = new Set<string>();
  const weighed = cell.witnesses.map(({ seen, farm, forecasts }): WeighedDelivery => {
    const weighing = weighFarm(model, farm, seen, layers, habits, forecasts);
    if (!seen.graded || seen.lorry_count || counted.has(seen.delivery.farmer_id)) return { seen, weighing };
    counted.add(seen.delivery.farmer_id);
    layers.farms++;
    layers.raised[0] += Number(isRaised(weighing, OVERGROWN));
    layers.raised[1] += Number(isRaised(weighing, DAMAGED));

    const diseased = sum(weighing.causes, ({ cause, probability }) => (cause.category === "disease" ? probability : 0));
    cell.point.countDelivery(diseased, diseased >= 0.5 && farm.firstAilingWithin(AILING_DAYS, seen.day));

    if (habits.poor_only) return { seen, weighing };
    tally.addCases(weighing.causes);
    for (const { channel, distance, noisiness } of weighing.residuals) {
      tally.addResidual(channel, habits.noise[channel] as number, distance, noisiness);
      tally.addNormal(channel, farm.normal[channel] as number, farm.normalVariance(channel, habits));
    }
    return { seen, weighing };
  });
  if (!habits.poor_only) tally.addOccasions(model.farm.causes, layers.farms);
  layers.ailing = cell.point.ailingFarms;
  return weighed;
}
