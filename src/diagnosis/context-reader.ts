import { BoundedCache } from "../catalogue/bounded-cache.js";
import { CATEGORIES } from "../domain/category.js";
import { dayNumber, dayOf } from "../domain/day.js";
import type { DaySummary } from "../domain/day-summary.js";
import type { Farmer } from "../domain/farmer.js";
import { type FieldEvent, touches } from "../domain/field-event.js";
import { SababuError } from "../domain/sababu-error.js";
import type { SeasonReader } from "../ports/season-store.js";
import { layerReader } from "./archive/layer-reader.js";
import type { LayerParts } from "./archive/update-layers.js";
import { middleOf } from "./evidence/compare.js";
import type { PastDelivery } from "./evidence/past-delivery.js";
import type { RegionTrack } from "./evidence/region-track.js";
import { greatest } from "./evidence/statistics.js";
import type { Trail } from "./farm-trail.js";
import { EVENT_DAYS } from "./layers/farm-circumstances.js";
import { layeredModel } from "./layers/layered-model.js";
import { type Reading, readingOf } from "./layers/reading.js";
import { withWetLeaf } from "./layers/wet-leaf.js";
import type { ContextReader } from "./reasoning.js";
import { viewSeason } from "./season-view.js";
import { trailReader } from "./trail-reader.js";

type Remembered = { farmer: Farmer | null; trailOf: ReturnType<typeof trailReader> };

// Farmers are diagnosed one after another, and a trail that is kept longer only burdens the garbage collector.
const FARMS_KEPT = 1;

const explained = ({ accounts }: Reading): number =>
  Math.max(...CATEGORIES.map((category) => accounts[category].probability * accounts[category].points));

export function createContextReader(season: SeasonReader, { config, catalogue, store }: LayerParts): ContextReader {
  const view = viewSeason(season, config);
  const model = layeredModel(catalogue, config.grading);
  const readLayers = layerReader(store);
  const farms = new BoundedCache<Promise<Remembered>>(FARMS_KEPT);
  const farmEvents = new BoundedCache<Promise<FieldEvent[]>>(8);

  function readEntry(
    { weighed, past }: Trail["window"][number],
    track: RegionTrack,
    point: DaySummary | null,
  ): Reading {
    const reading = readingOf(model, weighed);
    const { water, deducted } = past.figures;
    if (!water || !deducted) return reading;
    const { summary, exposure } = track.on(past.day);
    const neighboursDeducted = middleOf(point, "deducted") ?? middleOf(summary, "deducted");
    const facts = { water, deducted, neighboursDeducted, rain_mm: exposure.latest_rain_mm };
    return { ...reading, accounts: withWetLeaf(reading.accounts, facts) };
  }

  return {
    async read(given, gathered) {
      const deliveries = gathered?.deliveries ?? given;
      const last = deliveries.at(-1);
      if (!last) throw new SababuError("window_empty", "A diagnosis needs at least one delivery.");
      const { factory_id, farmer_id } = last;
      const remembered = await farms.remember(JSON.stringify([factory_id, farmer_id]), async () => {
        return {
          farmer: await season.farmer(last),
          trailOf: trailReader({ model, season, readLayers, historyDays: config.reasoning.history_days }),
        };
      });
      const farmer = gathered?.farmer ?? remembered.farmer;
      const region_id = last.region_id ?? farmer?.region_id ?? null;
      const collection_point_id = last.collection_point_id ?? farmer?.collection_point_id ?? null;
      const region = gathered?.region ?? (await view.region(region_id));
      const track = await view.track({ factory_id, region_id, altitude_m: farmer?.altitude_m }, gathered);
      const farm = { farmer_id, collection_point_id, region_id };
      const events = await farmEvents.remember(JSON.stringify([factory_id, farm]), async () =>
        (await view.fieldEvents(factory_id)).filter((event) => touches(event, farm)),
      );

      const ownWeather =
        typeof farmer?.altitude_m === "number" && track !== (await view.track({ factory_id, region_id }));
      const beyondPass = gathered ? "outside" : ownWeather ? "own_weather" : null;
      const { window, history } = await remembered.trailOf({ window: deliveries, track, events, beyondPass });

      const readings: { past: PastDelivery; reading: Reading; point: DaySummary | null }[] = [];
      for (const entry of window) {
        const { past } = entry;
        const point =
          collection_point_id === null ? null : await view.pointOn(factory_id, collection_point_id, past.day);
        readings.unshift({ past, reading: readEntry(entry, track, point), point });
      }
      const {
        past: today,
        reading,
        point,
      } = greatest(readings, (each) => explained(each.reading)) as (typeof readings)[number];
      return {
        factory_id,
        ...farm,
        country: region?.country ?? config.country,
        altitude_m: farmer?.altitude_m ?? region?.altitude_m ?? null,
        day: dayOf(last.delivered_at),
        deliveries,
        today,
        reading,
        window: window.map(({ past }) => past),
        history,
        region: track.on(today.day),
        point_summary: point,
        field_events: events
          .filter((event) => dayNumber(event.date) <= today.day && dayNumber(event.date) >= today.day - EVENT_DAYS)
          .map((event) => ({ ...event, notes: null })),
        photos: [],
        degraded: [...(gathered?.degraded ?? [])],
      };
    },
  };
}
