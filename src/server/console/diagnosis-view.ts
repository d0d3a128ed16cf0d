import { maySeeFactory } from "../../access/confinement.js";
import { deliveryAsSeenBy } from "../../access/personal-data.js";
import type { Sababu } from "../../app/open-sababu.js";
import type { Analysis } from "../../domain/analysis.js";
import type { Caller } from "../../domain/caller.js";
import type { Delivery } from "../../domain/delivery.js";
import { SababuError } from "../../domain/sababu-error.js";
import { contactsFor } from "./diagnosis-rows.js";

export type EvidencePicture = NonNullable<Awaited<ReturnType<Sababu["insights"]["picture"]>>>;

export type DiagnosisView = {
  analysis: Analysis;
  farmer_name: string | null;
  deliveries: Delivery[];
  picture: EvidencePicture | null;
  poor_primary_below: number;
};

export async function readDiagnosis(sababu: Sababu, id: string, caller: Caller): Promise<DiagnosisView> {
  const { store } = sababu;
  const analysis = await store.analyses.get(id);
  if (!analysis || !maySeeFactory(caller, analysis.factory_id)) {
    throw new SababuError("analysis_not_found", "No diagnosis has that address.", { kind: "not_found" });
  }
  const found = await Promise.all(
    analysis.source_events.map((each) => store.season.delivery(analysis.factory_id, each)),
  );
  return {
    analysis,
    farmer_name: (await contactsFor(store, caller)(analysis)).name,
    deliveries: found.flatMap((delivery) => (delivery ? deliveryAsSeenBy(caller, delivery) : [])),
    picture: await sababu.insights.picture(analysis),
    poor_primary_below: sababu.config.grading.poor_primary_below,
  };
}
