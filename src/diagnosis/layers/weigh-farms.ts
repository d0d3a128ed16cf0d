import { sum } from "../evidence/statistics.js";
import { AILING_DAYS, type CellLayers, type Habits } from "./cell-layers.js";
import { DAMAGED, isLeaf, OVERGROWN } from "./channels.js";
import { type FarmFindings, findingsOf, printOf, suspicionOf, trailAfter } from "./farm-note.js";
import type { HabitTally } from "./habit-tally.js";
import type { LayeredModel } from "./layered-model.js";
import type { WeighedDelivery } from "./points-cells.js";
import { weighFarm } from "./weigh-farm.js";
import type { Cell } from "./weigh-region.js";

const CLEAR_RISE_POINTS = 6;

/** Whether the figures that hold any of these classes are clearly above the farm's normal. */
export function isRaised({ residuals }: Pick<FarmFindings, "residuals">, classes: number): boolean {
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
  const weighed = cell.witnesses.map(({ seen, farm, prompts, forecasts }): WeighedDelivery => {
    const print = printOf(model, seen, farm.earlierBags, prompts);
    const weighing = weighFarm(model, farm, seen, layers, habits, forecasts);
    farm.trail = trailAfter(farm.trail, print);
    const { trouble, suspected } = suspicionOf(layers, weighing);
    const note = { print, trail: farm.trail, trouble, suspected, findings: seen.poor ? findingsOf(weighing) : null };
    const result = { seen, weighing, note };
    if (!seen.graded || seen.lorry_count || counted.has(seen.delivery.farmer_id)) return result;
    counted.add(seen.delivery.farmer_id);
    layers.farms++;
    layers.raised[0] += Number(isRaised(weighing, OVERGROWN));
    layers.raised[1] += Number(isRaised(weighing, DAMAGED));

    const diseased = sum(weighing.causes, ({ cause, probability }) => (cause.category === "disease" ? probability : 0));
    cell.point.countDelivery(diseased, diseased >= 0.5 && farm.firstAilingWithin(AILING_DAYS, seen.day));

    if (habits.poor_only) return result;
    tally.addCases(weighing.causes);
    for (const { channel, distance, noisiness } of weighing.residuals) {
      tally.addResidual(channel, habits.noise[channel] as number, distance, noisiness);
      tally.addNormal(channel, farm.normal[channel] as number, farm.normalVariance(channel, habits));
    }
    return result;
  });
  if (!habits.poor_only) tally.addOccasions(model.farm.causes, layers.farms);
  layers.ailing = cell.point.ailingFarms;
  return weighed;
}
