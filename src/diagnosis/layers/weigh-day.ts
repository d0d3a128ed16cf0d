import type { Drivers } from "../../catalogue/causes-file.js";
import { isPoor } from "../../domain/grading.js";
import type { Habits } from "./cell-layers.js";
import { districtsOf, regionOf } from "./districts.js";
import type { FactoryState } from "./factory-state.js";
import { isGraded } from "./observation.js";
import { atOnce } from "./steps.js";
import { type District, type WeighedDistrict, weighDistrict } from "./weigh-district.js";

export type DayInput = Pick<District, "day" | "deliveries" | "events"> & { driversIn(region: string): Drivers };

/** Starts a factory's day, and divides it. Once the districts are weighed, the tally must take in what each `learnt`. */
export function beginDay(
  { model, tally }: FactoryState,
  { day, deliveries, events, driversIn }: DayInput,
): { habits: Habits; districts: District[] } {
  tally.beginDay();
  const graded = deliveries.filter((delivery) => isGraded(delivery, model.grading));
  tally.addGraded({
    graded: graded.length,
    poor: graded.filter((delivery) => isPoor(delivery, model.grading)).length,
    reported: graded.filter((delivery) => delivery.reported_poor).length,
  });
  const habits = tally.habits();
  const districts = districtsOf(deliveries).map((own) => {
    const drivers = new Map([...new Set(own.map(regionOf))].map((region) => [region, driversIn(region)]));
    return { day, habits, deliveries: own, events, drivers };
  });
  return { habits, districts };
}

/** Moves a factory's state on by one day. */
export function weighDay(state: FactoryState, input: DayInput): { habits: Habits; districts: WeighedDistrict[] } {
  const { habits, districts } = beginDay(state, input);
  const weighed = districts.map((district) => atOnce(weighDistrict(state, district)));
  for (const { learnt } of weighed) state.tally.takeIn(learnt);
  return { habits, districts: weighed };
}
