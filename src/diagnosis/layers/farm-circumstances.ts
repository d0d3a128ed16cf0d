import type { Drivers } from "../../catalogue/causes-file.js";
import { dayNumber } from "../../domain/day.js";
import type { FieldEvent } from "../../domain/field-event.js";
import type { Circumstances, Prompt } from "./cause-chain.js";
import type { Habits } from "./cell-layers.js";

// No recorded event bears on leaf for longer than pruning does.
export const EVENT_DAYS = 150;

export const promptOf = ({ kind, date }: FieldEvent): Prompt => ({ kind, day: dayNumber(date) });

/** Of the events that touch a farm, those that name it. */
export const ownPrompts = (events: FieldEvent[]): Prompt[] =>
  events.filter((event) => event.farmer_id !== null).map(promptOf);

export function farmCircumstances(
  day: number,
  drivers: Drivers,
  prompts: readonly Prompt[],
  { rates }: Habits,
): Circumstances {
  return { day, drivers, prompts, rates, no_grader: false, lorry_counts: false, moisture: false };
}

/** A region's drivers, at a place with this much disease. */
export function withOutbreak(drivers: Drivers, outbreak: number): Drivers {
  return outbreak === 0 ? drivers : { ...drivers, outbreak };
}
