import { LRUCache } from "lru-cache";
import { BoundedCache } from "../../catalogue/bounded-cache.js";
import { dayNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { memoised } from "../../domain/memoised.js";
import { placeOf, regionOf } from "../layers/districts.js";
import type { PlaceDay, Surroundings } from "../layers/follow-farm.js";
import { type RegionLayers, regionIn } from "./day-bytes.js";
import { type ArchiveStore, manifestsIn } from "./manifest.js";

type LayersAt = Surroundings["layersAt"];

/** Gives the layers of these deliveries' places and days. Make a new one once the store has changed. */
export type LayerReader = (factory_id: string, deliveries: Delivery[]) => Promise<LayersAt>;

// Half a year of six regions. A season's farmers are diagnosed a region at a time, and need no more.
const KEPT = { regionDays: 1100, bytes: 96_000_000, places: 4 };

// A blob never changes and no two share a key, so one cache serves every reader in the process.
const decoded = new LRUCache<string, RegionLayers>({
  max: KEPT.regionDays,
  maxSize: KEPT.bytes,
  sizeCalculation: ({ text }) => text.length,
});

function factoryReader(store: ArchiveStore, factory_id: string): (deliveries: Delivery[]) => Promise<LayersAt> {
  const readBlobKeys = async (): Promise<Map<number, string>> =>
    new Map((await manifestsIn(store).get(factory_id))?.days.map(({ day, blob }) => [day, blob]));
  let blobKeys = readBlobKeys();
  const loadedIn = memoised((_region: string) => new Map<number, RegionLayers | null>());
  const places = new BoundedCache<Map<number, PlaceDay | null>>(KEPT.places);

  async function load(day: number, region: string): Promise<RegionLayers | null> {
    const blob = (await blobKeys).get(day);
    if (blob === undefined) return null;
    const known = decoded.get(`${blob} ${region}`);
    if (known) return known;
    const bytes = await store.blobs.get(blob);
    if (!bytes) {
      // Another pass has replaced it since the list was read.
      blobKeys = readBlobKeys();
      return (await blobKeys).get(day) === blob ? null : load(day, region);
    }
    const layers = regionIn(bytes, region);
    if (layers) decoded.set(`${blob} ${region}`, layers);
    return layers;
  }

  let latest = { region: "", place: "", parsed: new Map<number, PlaceDay | null>() };

  const layersAt: LayersAt = ({ day, delivery }) => {
    const [region, place] = [regionOf(delivery), placeOf(delivery)];
    if (latest.place !== place || latest.region !== region) {
      latest = { region, place, parsed: places.remember(JSON.stringify([region, place]), () => new Map()) };
    }
    let found = latest.parsed.get(day);
    if (found === undefined) {
      found = loadedIn(region).get(day)?.at(place) ?? null;
      latest.parsed.set(day, found);
    }
    return found;
  };

  return async (deliveries) => {
    for (const delivery of deliveries) {
      const [day, region] = [dayNumber(delivery.delivered_at), regionOf(delivery)];
      if (!loadedIn(region).has(day)) loadedIn(region).set(day, await load(day, region));
    }
    return layersAt;
  };
}

export function layerReader(store: ArchiveStore): LayerReader {
  const readerOf = memoised((factory_id: string) => factoryReader(store, factory_id));
  return (factory_id, deliveries) => readerOf(factory_id)(deliveries);
}
