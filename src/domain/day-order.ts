import type { Day } from "./day.js";

export function earlierDay(a: Day, b: Day): Day {
  return a.localeCompare(b) <= 0 ? a : b;
}

export function laterDay(a: Day, b: Day): Day {
  return earlierDay(a, b) === a ? b : a;
}
