import type { WorkOptions } from "../../config/work.js";
import { summariseDay } from "../../diagnosis/evidence/summarise-day.js";
import { summariseDays } from "../../diagnosis/queue/summarise-days.js";
import { dayNumber } from "../../domain/day.js";
import type { Foundation } from "../foundation.js";

/** One thread's share of the days. The pass that follows summarises whatever the other thread has left. */
export async function summariseHalf(
  { store, config }: Pick<Foundation, "store" | "config">,
  half: "even" | "odd",
  options: WorkOptions,
): Promise<void> {
  await summariseDays(
    store,
    { summariseDay: (day, deliveries, kind) => summariseDay(day, deliveries, config.grading, kind) },
    options,
    ({ day }) => (dayNumber(day) % 2 === 0) === (half === "even"),
  );
}
