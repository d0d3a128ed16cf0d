import type { Delivery } from "../../domain/delivery.js";
import { placeOf, regionOf } from "./districts.js";
import { FarmState } from "./farm-state.js";
import { HabitTally } from "./habit-tally.js";
import type { LayeredModel } from "./layered-model.js";
import { SharedUnit } from "./shared-unit.js";

type SharedKind = "region" | "point" | "grader";

/** By the name of a farm or another unit. */
export type Arrays = Map<string, Float32Array<ArrayBuffer>>;

const TALLY = "tally:";

/** Everything that the forward pass carries from one day to the next, for one factory. */
export class FactoryState {
  readonly tally: HabitTally;
  private readonly farms = new Map<string, FarmState>();
  private readonly units = new Map<string, SharedUnit>();

  /** `stored` is what `arrays` or `arraysFor` gave. It gains those of new units. */
  constructor(
    readonly model: LayeredModel,
    private readonly stored: Arrays = new Map(),
  ) {
    this.tally = new HabitTally(model, stored.get(TALLY));
  }

  farm(id: string): FarmState {
    let farm = this.farms.get(id);
    if (!farm) {
      farm = new FarmState(this.model, this.stored.get(`farm:${id}`));
      this.farms.set(id, farm);
      this.stored.set(`farm:${id}`, farm.values);
    }
    return farm;
  }

  unit(kind: SharedKind, id: string): SharedUnit {
    const key = `${kind}:${id}`;
    let unit = this.units.get(key);
    if (!unit) {
      unit = new SharedUnit(this.model[kind], this.stored.get(key));
      this.units.set(key, unit);
      this.stored.set(key, unit.values);
    }
    return unit;
  }

  arrays(): Arrays {
    return new Map(this.stored).set(TALLY, this.tally.values);
  }

  /** Those that weighing these deliveries would read. */
  arraysFor(deliveries: Delivery[]): Arrays {
    const names = new Set(deliveries.map(({ farmer_id }) => `farm:${farmer_id}`));
    for (const place of new Set(deliveries.map(placeOf))) names.add(`point:${place}`);
    for (const region of new Set(deliveries.map(regionOf))) names.add(`region:${region}`);
    for (const { grader_id } of deliveries) if (grader_id) names.add(`grader:${grader_id}`);
    const arrays: Arrays = new Map();
    for (const name of names) {
      const values = this.stored.get(name);
      if (values) arrays.set(name, values);
    }
    return arrays;
  }

  /** Takes on the values that a copy of some of its arrays has come to. */
  adopt(arrays: Arrays): void {
    for (const [name, values] of arrays) {
      const own = this.stored.get(name);
      if (own) own.set(values);
      else this.stored.set(name, values.slice());
    }
  }
}
