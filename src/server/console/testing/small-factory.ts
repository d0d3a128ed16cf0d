import type { Sababu } from "../../../app/open-sababu.js";
import type { Analysis, Finding } from "../../../domain/analysis.js";
import { newDelivery } from "../../../domain/delivery.js";
import { sampleAnalysis, sampleFinding } from "../../../store/testing/sample-analysis.js";

export const PLUCKING: Partial<Finding> = { category: "technique", condition: "over_plucking", extent: "farm" };

const at = (day: string): string => `2024-03-${day}T08:00:00+03:00`;

/** An invented diagnosis on a day of March 2024. */
export function diagnosed(
  id: string,
  day: string,
  finding: Partial<Finding>,
  fields: Partial<Analysis> = {},
): Analysis {
  return sampleAnalysis({ id, window: { from: at(day), to: at(day) }, diagnosis: sampleFinding(finding), ...fields });
}

/** One registered farmer, whose last delivery was on 20 March 2024. Nothing is diagnosed. */
export async function addSmallFactory({ engine }: Sababu): Promise<void> {
  const place = { factory_id: "default", farmer_id: "F1", region_id: "Kericho", collection_point_id: "P1" };
  const unknown = { national_id: null, latitude: null, longitude: null, altitude_m: null, farm_size_hectares: null };
  await engine.importRecords("farmers", [{ ...place, ...unknown, name: "=Invented Name", phone: "+254700000001" }]);
  const counts = { "10": 80, "13": 60, "14": 55, "19": null, "20": 85 };
  await engine.importRecords(
    "deliveries",
    Object.entries(counts).map(([day, primary_percentage]) =>
      newDelivery({
        ...place,
        delivery_id: `D${day}`,
        delivered_at: at(day),
        weight_kg: 10,
        primary_percentage,
        notes: "Invented Name rang",
      }),
    ),
  );
  await engine.summariseDays();
}
