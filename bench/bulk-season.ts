import type { Delivery } from "../src/domain/delivery.js";
import { seededRandom } from "../src/domain/random.js";
import { simulateSeason } from "../src/simulation/simulate-season.js";
import { lineOf, writeSheet } from "./season-sheets.js";

// With these, 1,028,000 deliveries come from about 15,000 farms.
const FARMS_IN_A_DISTRICT = 600;
const DAYS = 240;
const POOR = { share: 0.12, below: 70 };

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** Moves points from coarse to primary leaf in every bag alike, until the wanted share of them is poor. */
function withPoorShare(deliveries: Delivery[]): Delivery[] {
  const counts = deliveries.map((delivery) => delivery.primary_percentage ?? 0).sort((a, b) => a - b);
  const lift = POOR.below - (counts[Math.floor(POOR.share * counts.length)] ?? 0);
  return deliveries.map((delivery) => {
    const { primary_percentage: primary, coarse_percentage: coarse } = delivery;
    if (primary === null) return delivery;
    const moved = Math.max(-primary, Math.min(lift, coarse ?? 100 - primary));
    return {
      ...delivery,
      primary_percentage: tenths(primary + moved),
      coarse_percentage: coarse === null ? null : tenths(coarse - moved),
    };
  });
}

/** Writes a simulated factory's files, the deliveries in random order, and gives the arguments that diagnose them. */
export function writeSeason(folder: string, size: number): string[] {
  const deliveries: string[] = [];
  const regions: string[] = [];
  const weather: string[] = [];
  for (let district = 1; deliveries.length < size; district++) {
    const name = `Zone ${district}`;
    const season = simulateSeason({ seed: district, farms: FARMS_IN_A_DISTRICT, days: DAYS, regions: [name] });
    for (const delivery of withPoorShare(season.deliveries.slice(0, size - deliveries.length))) {
      const row = {
        ...delivery,
        delivery_id: `D${String(deliveries.length + 1).padStart(7, "0")}`,
        farmer_id: delivery.farmer_id.replace("SIM", `Z${district}`),
        collection_point_id: delivery.collection_point_id?.replace(`${name} `, `Z${district}-`),
      };
      deliveries.push(lineOf("deliveries", row));
    }
    for (const region of season.regions) regions.push(lineOf("regions", region));
    for (const day of season.weather) weather.push(lineOf("weather", day));
  }
  const random = seededRandom(1);
  const shuffled = deliveries
    .map((line) => ({ line, place: random.whole(0, 2 ** 30) }))
    .sort((first, second) => first.place - second.place)
    .map(({ line }) => line);
  return [
    ...writeSheet(folder, "deliveries", shuffled),
    ...writeSheet(folder, "regions", regions),
    ...writeSheet(folder, "weather", weather),
  ];
}
