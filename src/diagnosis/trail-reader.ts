import { type Day, dayFromNumber, dayNumber } from "../domain/day.js";
import type { Delivery } from "../domain/delivery.js";
import { inOrder } from "../domain/delivery-order.js";
import { ALL_DAYS } from "../domain/fact.js";
import type { FieldEvent } from "../domain/field-event.js";
import type { SeasonReader } from "../ports/season-store.js";
import type { LayerReader } from "./archive/layer-reader.js";
import type { RegionTrack } from "./evidence/region-track.js";
import { recalledTrails, reweighedTrails, type Trail, type Trails } from "./farm-trail.js";
import type { Surroundings } from "./layers/follow-farm.js";
import type { LayeredModel } from "./layers/layered-model.js";

export type TrailParts = { model: LayeredModel; season: SeasonReader; readLayers: LayerReader; historyDays: number };

export type TrailRequest = {
  window: Delivery[];
  track: RegionTrack;
  events: FieldEvent[];
  /** What the forward pass did not have: another system's records, or the weather at the farm's own height. */
  beyondPass: "outside" | "own_weather" | null;
};

type Read = { deliveries: Delivery[]; around: Surroundings };

/** Reads the trails of one farm's windows. It is quickest when they come in order. */
export function trailReader({
  model,
  season,
  readLayers,
  historyDays,
}: TrailParts): (request: TrailRequest) => Promise<Trail> {
  let recent: { since: number; trails: Trails } | undefined;
  let whole: Trails | undefined;
  let reweighed: { track: RegionTrack; trails: Trails } | undefined;

  /** `known` go before the stored deliveries of the same ids. */
  async function read({ window, track, events }: TrailRequest, from: Day, known: Delivery[] = []): Promise<Read> {
    const farm = window.at(-1) as Delivery;
    const stored = await season.deliveriesOf(farm, { from, to: ALL_DAYS.to });
    const byId = (): Map<string, Delivery> => new Map([...stored, ...known].map((each) => [each.delivery_id, each]));
    const deliveries = known.length === 0 ? stored : [...byId().values()].sort(inOrder);
    const layersAt = await readLayers(farm.factory_id, deliveries);
    return { deliveries, around: { layersAt, driversOn: (day) => track.on(day).drivers, events } };
  }

  /** Most farms deliver often enough for their recent notes to do, however many years are stored. */
  async function recall(request: TrailRequest, since: number): Promise<Trail | null> {
    if (!whole) {
      if (!recent || recent.since > since) {
        const { deliveries, around } = await read(request, dayFromNumber(since));
        recent = { since, trails: recalledTrails(model, deliveries, around, false) };
      }
      const trail = recent.trails(request.window, since);
      if (trail) return trail;
      const { deliveries, around } = await read(request, ALL_DAYS.from);
      whole = recalledTrails(model, deliveries, around, true);
    }
    return whole(request.window, since);
  }

  async function weighAgain(request: TrailRequest, known?: Delivery[]): Promise<Trails> {
    const { deliveries, around } = await read(request, ALL_DAYS.from, known);
    return reweighedTrails(model, deliveries, around);
  }

  return async (request) => {
    const { window, track, beyondPass } = request;
    const since = dayNumber((window.at(-1) as Delivery).delivered_at) - historyDays;
    let trail = beyondPass === null ? await recall(request, since) : null;
    if (!trail && beyondPass !== "outside") {
      if (reweighed?.track !== track) reweighed = { track, trails: await weighAgain(request) };
      trail = reweighed.trails(window, since);
    }
    return trail ?? ((await weighAgain(request, window))(window, since) as Trail);
  };
}
