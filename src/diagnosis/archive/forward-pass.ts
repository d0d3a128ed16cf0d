import { dayFromNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { isPoor } from "../../domain/grading.js";
import { turnTaker } from "../../domain/turn-taker.js";
import type { Season } from "../../ports/season-store.js";
import { placeOf } from "../layers/districts.js";
import { FactoryState } from "../layers/factory-state.js";
import type { LayeredModel } from "../layers/layered-model.js";
import { observe } from "../layers/observation.js";
import { withWeightsOf } from "../layers/points-cells.js";
import { beginDay } from "../layers/weigh-day.js";
import { type Changes, muchFollows } from "./changed-days.js";
import { dayBytes, pointsIn, withPoints } from "./day-bytes.js";
import type { FactoryInputs } from "./day-inputs.js";
import type { ArchiveStore, Inputs, Manifest, ManifestDraft, Owed, Stored } from "./manifest.js";
import { whatMoved } from "./moved-places.js";
import { type LayerOptions, weighDistricts } from "./share-districts.js";
import { stateBytes, stateFrom } from "./state-bytes.js";

export type PassPlan = Changes & {
  model: LayeredModel;
  store: ArchiveStore & { season: Pick<Season, "deliveriesOn"> };
  inputs: FactoryInputs;
  /** What can be kept, and resumed from. */
  before: Manifest;
  checkpointDays: Set<number>;
  keyFor: ManifestDraft["keyFor"];
};

// After this many days on which nothing moved, late data is taken to have spent itself.
const SETTLED_AFTER_DAYS = 10;
// A farm's verdict leans on its own last few deliveries, and so on the layers of their days.
const LEANS_ON_DAYS = 21;

async function resume(
  { model, store }: PassPlan,
  checkpoints: Stored[],
  before: number,
): Promise<{ state: FactoryState; day: number }> {
  for (const { day, blob } of checkpoints.filter((each) => each.day < before).sort((a, b) => b.day - a.day)) {
    const bytes = await store.blobs.get(blob);
    if (bytes) return { state: stateFrom(model, bytes), day };
  }
  return { state: new FactoryState(model), day: Number.NEGATIVE_INFINITY };
}

/** Works a factory's changed days out again, each from the checkpoint before it, until the results stop moving. */
export async function forwardPass(
  plan: PassPlan,
  { progress, signal, elsewhere }: LayerOptions,
): Promise<Pick<Manifest, "days" | "checkpoints" | "owed">> {
  const { model, store, inputs, before, checkpointDays, keyFor } = plan;
  const takeTurn = turnTaker(signal);
  const days = new Map(before.days.map((entry) => [entry.day, entry]));
  const checkpoints = new Map(before.checkpoints.map((entry) => [entry.day, entry]));
  const owed = new Map(before.owed.map((entry) => [entry[0], entry]));
  const lastMoved = new Map<string, number>();

  const deliveriesOf = async (wanted: Inputs | undefined): Promise<Delivery[]> =>
    wanted ? store.season.deliveriesOn(before.id, dayFromNumber(wanted.day)) : [];

  function owe(deliveries: Delivery[], day: number, everywhere: boolean): void {
    const from = dayFromNumber(day);
    for (const delivery of deliveries) {
      if (!isPoor(delivery, model.grading)) continue;
      const { farmer_id, region_id, collection_point_id } = delivery;
      const touched =
        everywhere || day - (lastMoved.get(placeOf(delivery)) ?? Number.NEGATIVE_INFINITY) <= LEANS_ON_DAYS;
      const entry: Owed = [farmer_id, region_id, collection_point_id, from];
      if (touched && from <= (owed.get(farmer_id)?.[3] ?? from)) owed.set(farmer_id, entry);
    }
  }

  /** Whether anything moved. */
  async function workOut(
    state: FactoryState,
    wanted: Inputs,
    deliveries: Delivery[],
    replayed: boolean,
  ): Promise<boolean> {
    const { day } = wanted;
    const { habits, districts } = beginDay(state, { ...inputs.around(day), deliveries });
    const weighed = (await weighDistricts(state, districts, { signal, elsewhere })).map(({ bytes }) => bytes);
    const stored = days.get(day);
    if (checkpointDays.has(day) && !(replayed && checkpoints.has(day))) {
      await store.blobs.put(keyFor("state", day), stateBytes(state));
      checkpoints.set(day, { day, blob: keyFor("state", day) });
    }
    if (replayed) return false;

    const bytes = dayBytes(habits, weighed);
    await store.blobs.put(keyFor("day", day), bytes);
    days.set(day, { ...wanted, blob: keyFor("day", day) });
    const regions = weighed.flatMap((district) => district.regions);
    const moved = whatMoved(day, regions, stored ? await store.blobs.get(stored.blob) : null, bytes);
    for (const place of moved.places) lastMoved.set(place, day);
    if (before.days.length > 0) owe(deliveries, day, stored?.setting !== wanted.setting);
    return moved.anything;
  }

  for (const wanted of plan.reweighed) {
    const bytes = await store.blobs.get(days.get(wanted.day)?.blob ?? "");
    if (!bytes) continue;
    const date = dayFromNumber(wanted.day);
    const seen = (await deliveriesOf(wanted)).map((delivery) => observe(delivery, model.grading, model.catalogue));
    const blob = keyFor("reweighed", wanted.day);
    await store.blobs.put(blob, withPoints(bytes, withWeightsOf(pointsIn(bytes, date), seen)));
    days.set(wanted.day, { ...wanted, blob });
  }

  // Rows that were taken back must leave no trace, however slight, in a later checkpoint.
  const rowsOn = new Map(inputs.days.map(({ day, rows }) => [day, rows]));
  const mayStopEarly = before.days.every(({ day, rows }) => rows <= (rowsOn.get(day) ?? 0));

  let changed = plan.changed;
  while (changed.length > 0) {
    const first = changed[0] as number;
    const { state, day: resumed } = await resume(plan, [...checkpoints.values()], first);
    const ahead = inputs.days.filter(({ day }) => day > resumed);
    let [settled, stoppedAfter] = [0, Number.POSITIVE_INFINITY];
    let deliveries = await deliveriesOf(ahead[0]);
    for (const [index, wanted] of ahead.entries()) {
      await takeTurn();
      // The next day is read while the other thread weighs this one.
      const [moved, following] = await Promise.all([
        workOut(state, wanted, deliveries, wanted.day < first),
        deliveriesOf(ahead[index + 1]),
      ]);
      deliveries = following;
      progress?.step("Weighing days", index + 1, ahead.length);
      settled = moved || wanted.day < first || changed.includes(wanted.day) ? 0 : settled + 1;
      const next = changed.find((day) => day > wanted.day) ?? Number.POSITIVE_INFINITY;
      const canSkip = [...checkpoints.keys()].some((day) => day > wanted.day && day < next);
      if (settled < SETTLED_AFTER_DAYS || !canSkip || !mayStopEarly || !muchFollows(inputs.days, wanted.day)) continue;
      stoppedAfter = wanted.day;
      break;
    }
    changed = changed.filter((day) => day > stoppedAfter);
  }
  return {
    days: inputs.days.flatMap(({ day }) => days.get(day) ?? []),
    checkpoints: [...checkpoints.values()].filter(({ day }) => checkpointDays.has(day)),
    owed: [...owed.values()],
  };
}
