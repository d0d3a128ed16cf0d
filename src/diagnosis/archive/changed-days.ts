import { sum } from "../evidence/statistics.js";
import type { Inputs } from "./manifest.js";

export type Changes = {
  /** The days whose inputs are new, other or gone, in order. They must be weighed again. */
  changed: number[];
  /** Those on which only weights differ, and the day's total by too little to move a place's layers. */
  reweighed: Inputs[];
};

const SLIGHT_KG = 0.5;
// So few deliveries are weighed again in a moment, and then the result is exact.
const FEW_ROWS = 3000;

/** Whether so much has been stored since a day that it is worth leaving alone what would hardly move. */
export function muchFollows(days: Inputs[], day: number): boolean {
  return sum(days, (each) => (each.day > day ? each.rows : 0)) > FEW_ROWS;
}

export function changesBetween(stored: Inputs[], wanted: Inputs[]): Changes {
  const left = new Map(stored.map((inputs) => [inputs.day, inputs]));
  const changed: number[] = [];
  const reweighed: Inputs[] = [];
  for (const now of wanted) {
    const before = left.get(now.day);
    left.delete(now.day);
    if (!before || before.deliveries !== now.deliveries || before.setting !== now.setting) changed.push(now.day);
    else if (before.weights === now.weights) continue;
    else if (Math.abs(before.weight_kg - now.weight_kg) > SLIGHT_KG || !muchFollows(wanted, now.day))
      changed.push(now.day);
    // It keeps the weight that was last weighed, so that slight corrections add up.
    else reweighed.push({ ...now, weight_kg: before.weight_kg });
  }
  return { changed: [...changed, ...left.keys()].sort((a, b) => a - b), reweighed };
}
