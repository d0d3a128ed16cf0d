import { dayFromNumber, dayNumber } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import { ALL_DAYS } from "../domain/fact.js";
import type { FieldEvent } from "../domain/field-event.js";
import type { SeasonReader } from "../ports/season-store.js";
import type { LayerReader, LayersAt } from "./archive/layer-reader.js";
import type { RegionTrack } from "./evidence/region-track.js";
import { recalledTrails, reweighedTrails, type Trail, type Trails } from "./farm-trail.js";
import { inOrder } from "./layers/districts.js";
import type { LayeredModel } from "./layers/layered-model.js";

export type TrailParts = { model: LayeredModel; season: SeasonReader; readLayers: LayerReader; historyDays: number };

export type TrailRequest = {
  window: Delivery[];
  track: RegionTrack;
  events: FieldEvent[];
  /** What the forward pass did not have: another system's records, or the weather at the farm's own height. */
  beyondPass: "outside" | "own_weather" | null;
};

/**
 * A farm is weighed again from the start of a fixed stretch, at least `days` back, and not from exactly so far before
 * each delivery. One walk then serves many diagnoses, and gives each what a walk of its own would.
 */
export function followedFrom(today: number, days: number): number {
  const stretch = 2 * days;
  return Math.floor((today - days) / stretch) * stretch;
}

/** Reads the trails of one farm's windows. It is quickest when they come in order. */
export function trailReader({
  model,
  season,
  readLayers,
  historyDays,
}: TrailParts): (request: TrailRequest) => Promise<Trail> {
  let recalled: { from: number; trails: Trails } | undefined;
  let reweighed: { from: number; track: RegionTrack; trails: Trails } | undefined;

  /** `known` go before the stored deliveries of the same ids. */
  async function read(
    farm: Delivery,
    from: number,
    known: Delivery[] = [],
  ): Promise<{ deliveries: Delivery[]; layersAt: LayersAt }> {
    const stored = await season.deliveriesOf(farm, { from: dayFromNumber(from), to: ALL_DAYS.to });
    const byId = (): Map<string, Delivery> => new Map([...stored, ...known].map((each) => [each.delivery_id, each]));
    const deliveries = known.length === 0 ? stored : [...byId().values()].sort(inOrder);
    return { deliveries, layersAt: await readLayers(farm.factory_id, deliveries) };
  }

  return async ({ window, track, events, beyondPass }) => {
    const last = window.at(-1) as Delivery;
    const lastDay = dayNumber(last.delivered_at);
    const since = lastDay - historyDays;
    if (beyondPass === null) {
      if (!recalled || recalled.from > since) {
        const { deliveries, layersAt } = await read(last, since);
        recalled = { from: since, trails: recalledTrails(model, deliveries, layersAt) };
      }
      const trail = recalled.trails(window, since);
      if (trail) return trail;
    }

    const from = followedFrom(lastDay, historyDays);
    async function weighAgain(known?: Delivery[]): Promise<Trails> {
      const { deliveries, layersAt } = await read(last, from, known);
      return reweighedTrails(model, deliveries, { layersAt, driversOn: (day) => track.on(day).drivers, events });
    }
    if (beyondPass !== "outside") {
      if (reweighed?.track !== track || reweighed.from !== from)
        reweighed = { from, track, trails: await weighAgain() };
      const trail = reweighed.trails(window, since);
      if (trail) return trail;
    }
    return (await weighAgain(window))(window, since) as Trail;
  };
}
