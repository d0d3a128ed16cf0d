import { byCategory } from "../domain/category.js";
import type { FarmPoints, PointsSplit } from "../domain/cause-points.js";
import { type Day, type DayRange, dayFromNumber, dayNumber } from "../domain/day.js";
import { ALL_DAYS } from "../domain/fact.js";
import { touches } from "../domain/field-event.js";
import { groupBy } from "../domain/group-by.js";
import type { CausePointsReader } from "../ports/cause-points-reader.js";
import { gradersIn, pointsIn } from "./archive/day-bytes.js";
import { layerReader } from "./archive/layer-reader.js";
import { manifestsIn } from "./archive/manifest.js";
import type { LayerParts } from "./archive/update-layers.js";
import { sum } from "./evidence/statistics.js";
import { followFarm } from "./layers/follow-farm.js";
import { layeredModel } from "./layers/layered-model.js";
import { splitPoints } from "./layers/split-points.js";
import { viewSeason } from "./season-view.js";

function meanSplit(splits: PointsSplit[]): PointsSplit {
  const meanOf = (value: (split: PointsSplit) => number): number => sum(splits, value) / splits.length;
  return {
    observed: meanOf((split) => split.observed),
    normal: meanOf((split) => split.normal),
    points: byCategory((category) => meanOf((split) => split.points[category])),
    unexplained: meanOf((split) => split.unexplained),
  };
}

/** Make a new one once the store has changed: its farms share one reading of the weather and the layers. */
export function causePointsReader({ config, catalogue, store }: LayerParts): CausePointsReader {
  const view = viewSeason(store.season, config);
  const readLayers = layerReader(store);

  async function readDays<T>(
    factory_id: string,
    range: DayRange,
    read: (bytes: Uint8Array, day: Day) => T[],
  ): Promise<T[]> {
    const manifest = await manifestsIn(store).get(factory_id);
    const found: T[][] = [];
    for (const { day, blob } of manifest?.days ?? []) {
      const date = dayFromNumber(day);
      if (date < range.from || date > range.to) continue;
      const bytes = await store.blobs.get(blob);
      if (bytes) found.push(read(bytes, date));
      else if ((await manifestsIn(store).get(factory_id))?.version !== manifest?.version)
        return readDays(factory_id, range, read);
    }
    return found.flat();
  }

  return {
    cells: (factory_id, range) => readDays(factory_id, range, pointsIn),
    graders: (factory_id, range) => readDays(factory_id, range, gradersIn),
    async farm(farmer, range) {
      const firstDay = dayNumber(range.from);
      const deliveries = await store.season.deliveriesOf(farmer, { from: ALL_DAYS.from, to: range.to });
      const last = deliveries.at(-1);
      if (!last) return [];
      const track = await view.track({ ...last, altitude_m: (await store.season.farmer(farmer))?.altitude_m });
      const model = layeredModel(catalogue, config.grading);
      const follow = followFarm(model, {
        layersAt: await readLayers(farmer.factory_id, deliveries),
        driversOn: (day) => track.on(day).drivers,
        events: (await view.fieldEvents(farmer.factory_id)).filter((event) => touches(event, last)),
      });
      const graded = deliveries.map(follow).filter(({ seen }) => seen.graded && seen.day >= firstDay);
      return Array.from(
        groupBy(graded, ({ seen }) => seen.day),
        ([day, steps]): FarmPoints => {
          const splits = steps.map(({ seen, cell, weighing }) => splitPoints(model, seen, cell, weighing));
          return { day: dayFromNumber(day), deliveries: steps.length, ...meanSplit(splits) };
        },
      );
    },
  };
}
