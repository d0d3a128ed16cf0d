import { groupBy } from "../domain/group-by.js";
import { memoised } from "../domain/memoised.js";
import { regionIn } from "./archive/day-bytes.js";
import { manifestsIn } from "./archive/manifest.js";
import type { LayerParts } from "./archive/update-layers.js";
import type { RegionDay } from "./evidence/region-track.js";
import { greatest, sum } from "./evidence/statistics.js";
import type { Share } from "./layers/cell-layers.js";
import { isLeaf } from "./layers/channels.js";
import { layeredModel } from "./layers/layered-model.js";
import { SharedUnit } from "./layers/shared-unit.js";
import { swingShares } from "./layers/swing-shares.js";
import type { Site } from "./season-view.js";

/** What the weather cost a region's average farm on one day. Unless `counted`, it goes by the weather record alone. */
export type WeatherHarm = { condition: string; probability: number; points: number; counted: boolean };

export type WeatherHarmReader = (site: Site, day: number, region: RegionDay) => Promise<WeatherHarm | null>;

export function weatherHarmReader({ config, catalogue, store }: LayerParts): WeatherHarmReader {
  const model = layeredModel(catalogue, config.grading);
  const manifestOf = memoised((factory_id: string) => manifestsIn(store).get(factory_id));

  /** One list for each place and grader. */
  async function countedShares({ factory_id, region_id }: Site, day: number): Promise<Share[][]> {
    const blob = (await manifestOf(factory_id))?.days.find((each) => each.day === day)?.blob;
    const bytes = blob === undefined ? null : await store.blobs.get(blob);
    const cells = bytes ? (regionIn(bytes, region_id ?? "")?.allCells() ?? []) : [];
    return cells.filter((cell) => cell.channels.some(isLeaf)).map(({ shares }) => shares);
  }

  function priorShares({ drivers }: RegionDay): Share[] {
    const unit = new SharedUnit(model.region);
    model.region.filter.start(unit.swings);
    return swingShares([unit], drivers, { channels: [], worded: () => false });
  }

  return async (site, day, region) => {
    const counted = await countedShares(site, day);
    const places = counted.length > 0 ? counted : [priorShares(region)];
    const ofWeather = (shares: Share[]): Share[] => shares.filter(({ id }) => model.blame(id) === "weather");
    const pointsOf = (shares: Share[]): number => sum(shares, ({ points }) => points);
    const chanceOf = (shares: Share[]): number =>
      Math.min(
        1,
        sum(shares, ({ probability }) => probability),
      );

    const all = places.flatMap(ofWeather);
    const conditions = groupBy(all, ({ id }) => model.entry(id)?.condition);
    const [condition] = greatest([...conditions], ([, shares]) => pointsOf(shares)) ?? [];
    if (!condition) return null;
    const probability = sum(places, (shares) => chanceOf(ofWeather(shares))) / places.length;
    return { condition, probability, points: pointsOf(all) / places.length, counted: counted.length > 0 };
  };
}
