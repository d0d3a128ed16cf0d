import { randomUUID } from "node:crypto";

let made = 0;

/** Sorts by time, and within one process and millisecond by order of making. */
export function sortableId(now: Date): string {
  made = (made + 1) % 36 ** 4;
  return `${now.getTime().toString(36).padStart(9, "0")}${made.toString(36).padStart(4, "0")}${randomUUID().slice(-10)}`;
}
