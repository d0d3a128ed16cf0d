import { LRUCache } from "lru-cache";
import { BoundedCache } from "../../catalogue/bounded-cache.js";
import { memoised } from "../../domain/memoised.js";
import type { PlaceDay } from "../layers/follow-farm.js";
import { type DayLayers, layersIn } from "./day-bytes.js";
import { type ArchiveStore, manifestsIn } from "./manifest.js";

export type LayersAt = (day: number, place: string) => PlaceDay | null;

/** Gives a factory's layers on the days asked for. Make a new one once the store has changed. */
export type LayerReader = (factory_id: string, days: number[]) => Promise<LayersAt>;

const MOST_BYTES_KEPT = 96_000_000;
const PLACES_KEPT = 8;

// A blob never changes and no two share a key, so one cache serves every reader in the process.
const decoded = new LRUCache<string, DayLayers>({
  maxSize: MOST_BYTES_KEPT,
  sizeCalculation: ({ size }) => size + 1000,
});

function factoryReader(store: ArchiveStore, factory_id: string): (days: number[]) => Promise<LayersAt> {
  const readBlobKeys = async (): Promise<Map<number, string>> =>
    new Map((await manifestsIn(store).get(factory_id))?.days.map(({ day, blob }) => [day, blob]));
  let blobKeys = readBlobKeys();
  const loaded = new Map<number, DayLayers | null>();
  const places = new BoundedCache<Map<number, PlaceDay | null>>(PLACES_KEPT);

  let latest = { place: "", parsed: new Map<number, PlaceDay | null>() };

  async function load(day: number): Promise<DayLayers | null> {
    const blob = (await blobKeys).get(day);
    if (blob === undefined) return null;
    const known = decoded.get(blob);
    if (known) return known;
    const bytes = await store.blobs.get(blob);
    if (!bytes) {
      // Another pass has replaced it since the list was read.
      blobKeys = readBlobKeys();
      return (await blobKeys).get(day) === blob ? null : load(day);
    }
    const layers = layersIn(bytes);
    decoded.set(blob, layers);
    return layers;
  }

  const layersAt: LayersAt = (day, place) => {
    if (latest.place !== place) latest = { place, parsed: places.remember(place, () => new Map()) };
    const { parsed } = latest;
    let found = parsed.get(day);
    if (found === undefined) {
      found = loaded.get(day)?.at(place) ?? null;
      parsed.set(day, found);
    }
    return found;
  };

  return async (days) => {
    for (const day of days) if (!loaded.has(day)) loaded.set(day, await load(day));
    return layersAt;
  };
}

export function layerReader(store: ArchiveStore): LayerReader {
  const readerOf = memoised((factory_id: string) => factoryReader(store, factory_id));
  return (factory_id, days) => readerOf(factory_id)(days);
}
