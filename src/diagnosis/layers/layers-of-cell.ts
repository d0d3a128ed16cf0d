import type { Swing } from "../../catalogue/causes-file.js";
import type { Delivery } from "../../domain/delivery.js";
import type { CellLayers } from "./cell-layers.js";
import { zeroByChannel } from "./channels.js";
import type { LayeredModel } from "./layered-model.js";
import { sharesOf } from "./shared-unit.js";
import { swingShares } from "./swing-shares.js";
import { wordEvidence } from "./testimony.js";
import type { Cell, RegionDay, WeighedCell } from "./weigh-region.js";

/** `outbreak` is the driver of that name, as it stood that morning. */
export type PlacedCell = Cell & { place: string; first: Delivery; outbreak: number };

// A log likelihood ratio.
const WORDED_FROM = 1.5;

/** What the layers above the farm say of a cell that has just been weighed. Its farms are still to be counted. */
export function layersOf(
  model: LayeredModel,
  cell: PlacedCell,
  { channels, scenarios }: WeighedCell,
  { region, drivers }: RegionDay,
): CellLayers {
  const { point, grader, witnesses, first } = cell;
  const units = grader ? [region, point, grader] : [region, point];
  const worded = (swing: Swing): boolean =>
    witnesses.some(({ seen }) => seen.words && wordEvidence(seen.words, swing, model.catalogue) >= WORDED_FROM);
  const [levels, weather] = [zeroByChannel(), zeroByChannel()];
  for (const { layer, swings } of units) {
    for (const channel of channels) {
      (levels[channel] as number) += layer.filter.level(swings, channel);
      (weather[channel] as number) += layer.filter.meanOf(swings, channel, drivers, "weather");
    }
  }
  const ofCauses = units.flatMap((unit) => sharesOf(unit.estimates()));
  return {
    grader_id: first.grader_id || null,
    channels,
    levels,
    weather,
    scenarios,
    shares: [...ofCauses, ...swingShares(units, drivers, { channels, worded })],
    rain_known: drivers.no_rain_record < 1,
    outbreak: cell.outbreak,
    farms: 0,
    raised: [0, 0],
    ailing: 0,
  };
}
