/** A local calendar date, `YYYY-MM-DD`. */
export type Day = string;

/** Both ends are included. */
export type DayRange = { from: Day; to: Day };

export const DAY_MS = 86_400_000;

/** The local date of an ISO time, as it is written. */
export function dayOf(time: string): Day {
  return time.slice(0, 10);
}

/** Days since 1970-01-01, for arithmetic. */
export function dayNumber(dayOrTime: string): number {
  return Date.UTC(+dayOrTime.slice(0, 4), +dayOrTime.slice(5, 7) - 1, +dayOrTime.slice(8, 10)) / DAY_MS;
}

export function dayFromNumber(number: number): Day {
  return new Date(number * DAY_MS).toISOString().slice(0, 10);
}

export function addDays(day: Day, days: number): Day {
  return dayFromNumber(dayNumber(day) + days);
}
