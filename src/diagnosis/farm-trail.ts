import type { Delivery } from "../domain/delivery.js";
import { type PastDelivery, pastDelivery } from "./evidence/past-delivery.js";
import { ownPrompts } from "./layers/farm-circumstances.js";
import { findingsOf, printOf, suspicionOf, trailAfter } from "./layers/farm-note.js";
import { cellOf, followFarm, type Surroundings } from "./layers/follow-farm.js";
import type { LayeredModel } from "./layers/layered-model.js";
import { observe } from "./layers/observation.js";
import type { Weighed } from "./layers/reading.js";

/** The deliveries of one diagnosis, and the farm's earlier ones, each with what the model made of it. */
export type Trail = { window: { weighed: Weighed; past: PastDelivery }[]; history: PastDelivery[] };

/** Gives the trail of some of one farm's deliveries, with the history from the day `since`. Null if it cannot. */
export type Trails = (window: Delivery[], since: number) => Trail | null;

/** `past` is null where nothing is known. `follows` is false where it was not worked out from the step before. */
type Step = { day: number; past: PastDelivery | null; follows: boolean; weighed(): Weighed | null };

// After this many of a farm's deliveries, its verdict leans little on what came before them.
const SETTLED_AFTER = 40;

/** `whole` says that the deliveries begin with the farm's first. `stepOf` is given them in order, as they are needed. */
function trailsOf(deliveries: Delivery[], whole: boolean, stepOf: (delivery: Delivery) => Step): Trails {
  const steps: Step[] = [];
  return (wanted, since) => {
    const places = wanted.map(({ delivery_id }) => deliveries.findIndex((each) => each.delivery_id === delivery_id));
    if (places.includes(-1)) return null;
    const last = Math.max(...places);
    while (steps.length <= last) steps.push(stepOf(deliveries[steps.length] as Delivery));

    const firstDay = (steps[places[0] as number] as Step).day;
    const first = steps.findIndex(({ day }) => day >= Math.min(since, firstDay));
    const settled = last - first >= SETTLED_AFTER;
    if (!settled && !whole) return null;
    const history: PastDelivery[] = [];
    for (let index = settled ? first : 0; index <= last; index++) {
      const { day, past, follows } = steps[index] as Step;
      if (!past || !(follows || (settled && index === first))) return null;
      if (index >= first && day < firstDay) history.push(past);
    }
    const window: Trail["window"] = [];
    for (const place of places) {
      const step = steps[place] as Step;
      const weighed = step.weighed();
      if (!weighed || !step.past) return null;
      window.push({ weighed, past: step.past });
    }
    return { window, history };
  };
}

/** From the forward pass's notes, so long as it weighed just these deliveries, one after another. */
export function recalledTrails(
  model: LayeredModel,
  deliveries: Delivery[],
  { layersAt, events }: Surroundings,
  whole: boolean,
): Trails {
  const prompts = ownPrompts(events);
  let [lastDay, earlierBags, lastTrail] = [0, 0, 0];
  return trailsOf(deliveries, whole, (delivery) => {
    const seen = observe(delivery, model.grading, model.catalogue);
    earlierBags = seen.day === lastDay ? earlierBags + 1 : 0;
    const print = printOf(model, seen, earlierBags, prompts);
    const stored = layersAt(seen);
    const note = stored?.note(print) ?? null;
    const follows = note?.trail === trailAfter(lastTrail, print);
    lastDay = seen.day;
    lastTrail = note?.trail ?? 0;

    function weighed(): Weighed | null {
      const [cell, findings] = [stored && cellOf(stored, delivery), stored?.findings(print)];
      return stored && cell && findings ? { seen, cell, habits: stored.habits, findings } : null;
    }
    return { day: seen.day, past: note && pastDelivery(seen, note, model.grading), follows, weighed };
  });
}

/** By weighing all the farm's deliveries again. It is much slower, and agrees with fresh notes but for rounding. */
export function reweighedTrails(model: LayeredModel, deliveries: Delivery[], around: Surroundings): Trails {
  const follow = followFarm(model, around);
  return trailsOf(deliveries, true, (delivery) => {
    const { seen, cell, habits, weighing } = follow(delivery);
    return {
      day: seen.day,
      past: pastDelivery(seen, suspicionOf(cell, weighing), model.grading),
      follows: true,
      weighed: () => ({ seen, cell, habits, findings: findingsOf(weighing) }),
    };
  });
}
