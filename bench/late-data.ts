// What an ordinary week, and late data of several kinds, cost a factory with a long simulated history: the built
// `diagnose` command on each one's sheets, from its start to its end.
//   --farms N --days N   3,000 farms over 730 days; --quick is 300 over 365
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { inScratchFolder } from "../src/cli/scratch-folder.js";
import { addDays, dayOf } from "../src/domain/day.js";
import type { Delivery } from "../src/domain/delivery.js";
import { simulateSeason } from "../src/simulation/simulate-season.js";
import { lineOf, type SheetKind, writeSheet } from "./season-sheets.js";
import { printRow } from "./seasons/known-season.js";

const { values: flags } = parseArgs({
  options: { farms: { type: "string" }, days: { type: "string" }, quick: { type: "boolean" } },
});
const farms = Number(flags.farms ?? (flags.quick ? 300 : 3000));
const days = Number(flags.days ?? (flags.quick ? 365 : 730));
const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const START = "2023-01-01";
const WEEKS = 3;

const season = simulateSeason({ seed: 1, farms, days: days + 7 * WEEKS, start: START });

type Sheets = Partial<Record<SheetKind, object[]>>;

/** From one day of the season up to, but not including, another. */
function between(from: number, to: number): Pick<typeof season, "deliveries" | "weather"> & Sheets {
  const [first, end] = [addDays(START, from), addDays(START, to)];
  const within = (time: string): boolean => dayOf(time) >= first && dayOf(time) < end;
  return {
    deliveries: season.deliveries.filter(({ delivered_at }) => within(delivered_at)),
    weather: season.weather.filter(({ date }) => within(date)),
    "field-events": season.field_events.filter(({ date }) => within(date)),
  };
}

await inScratchFolder(async (folder) => {
  async function timed(name: string, sheets: Sheets): Promise<void> {
    const given = (Object.entries(sheets) as [SheetKind, object[]][]).filter(([, records]) => records.length > 0);
    const files = given.flatMap(([kind, records]) =>
      writeSheet(
        folder,
        kind,
        records.map((each) => lineOf(kind, each)),
      ),
    );
    const env = { SABABU_CACHE: folder, SystemRoot: process.env.SystemRoot };
    const began = performance.now();
    await promisify(execFile)(process.execPath, [MAIN, "diagnose", ...files], { cwd: folder, env });
    printRow(name, sheets.deliveries?.length ?? 0, ((performance.now() - began) / 1000).toFixed(1));
  }

  printRow(`${farms} simulated farms, ${days} days`, "Deliveries", "Seconds");
  const history = between(-3650, days);
  await timed("The history", { regions: season.regions, ...history });
  for (let week = 0; week < WEEKS; week++)
    await timed("An ordinary week", between(days + 7 * week, days + 7 * (week + 1)));
  const old = between(30, 31).deliveries[0] as Delivery;
  await timed("An old weight, by 0.1 kg", { deliveries: [{ ...old, weight_kg: (old.weight_kg ?? 0) + 0.1 }] });
  await timed("An old ticket, found late", { deliveries: [{ ...old, delivery_id: "found late" }] });
  const elsewhere = history.weather.map((day) => ({ ...day, place: `Far from ${day.place}` }));
  await timed("Weather for places with no farms", { weather: elsewhere });
});
