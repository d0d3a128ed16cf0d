import type { Drivers } from "../../catalogue/causes-file.js";
import { dayNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import type { FieldEvent } from "../../domain/field-event.js";
import type { CellLayers, Habits } from "./cell-layers.js";
import { isLeaf } from "./channels.js";
import { placeOf, regionOf } from "./districts.js";
import { FactoryState } from "./factory-state.js";
import { farmCircumstances, ownPrompts, withOutbreak } from "./farm-circumstances.js";
import type { FarmFindings, FarmNote } from "./farm-note.js";
import { FarmState } from "./farm-state.js";
import type { LayeredModel } from "./layered-model.js";
import { type Observation, observe } from "./observation.js";
import { weighDay } from "./weigh-day.js";
import { type FarmWeighing, weighFarm } from "./weigh-farm.js";

/** What the forward pass stored of one place on one day. */
export type PlaceDay = {
  habits: Habits;
  cells: CellLayers[];
  /** Null unless exactly one note has this print. */
  note(print: number): Omit<FarmNote, "findings"> | null;
  findings(print: number): FarmFindings | null;
};

/** What lies around one farm. `events` are all those that touch it. */
export type Surroundings = {
  layersAt(seen: Pick<Observation, "day" | "delivery">): PlaceDay | null;
  driversOn(day: number): Drivers;
  events: FieldEvent[];
};

export type Step = { seen: Observation; cell: CellLayers; habits: Habits; weighing: FarmWeighing };

type Layers = Pick<Step, "cell" | "habits">;

export function cellOf({ cells }: PlaceDay, { grader_id }: Delivery): CellLayers | undefined {
  return cells.find((each) => each.grader_id === (grader_id || null));
}

function storedLayers(seen: Observation, around: Surroundings): Layers | null {
  const stored = around.layersAt(seen);
  const cell = stored && cellOf(stored, seen.delivery);
  if (!stored || !cell) return null;
  // Another system may know figures, or weather, that the store does not.
  const covered = seen.figures.every(({ channel }) => !isLeaf(channel) || cell.channels.includes(channel));
  const weatherMissed = stored.habits.poor_only && !cell.rain_known && around.driversOn(seen.day).no_rain_record === 0;
  return covered && !weatherMissed ? { cell, habits: stored.habits } : null;
}

/** The layers as this delivery alone would show them. */
function loneLayers(model: LayeredModel, { delivery, day }: Observation, around: Surroundings): Layers {
  const events = around.events.filter((event) => dayNumber(event.date) <= day);
  const input = { day, deliveries: [delivery], events, driversIn: () => around.driversOn(day) };
  const { districts, habits } = weighDay(new FactoryState(model), input);
  return {
    cell: districts[0]?.regions.get(regionOf(delivery))?.get(placeOf(delivery))?.cells[0] as CellLayers,
    habits,
  };
}

/** Follows one farm through its deliveries, which must be given in order, against the layers that the pass stored. */
export function followFarm(model: LayeredModel, around: Surroundings): (delivery: Delivery) => Step {
  const farm = new FarmState(model);
  const prompts = ownPrompts(around.events);
  return (delivery) => {
    const seen = observe(delivery, model.grading, model.catalogue);
    const { cell, habits } = storedLayers(seen, around) ?? loneLayers(model, seen, around);
    const drivers = around.driversOn(seen.day);
    const local = withOutbreak(drivers, cell.outbreak);
    farm.advance(farmCircumstances(seen.day, local, prompts, habits), habits);
    return { seen, cell, habits, weighing: weighFarm(model, farm, seen, cell, habits) };
  };
}
