import type { ReactElement } from "react";
import type { DiagnosisView } from "../../../src/server/replies.js";
import { daySpan } from "../../data/format.js";
import { FarmerLink } from "../../parts/places.js";

/** Whose leaf, where and when. */
export function CaseSubject({ view: { analysis, farmer_name } }: { view: DiagnosisView }): ReactElement {
  const { factory_id, farmer_id } = analysis;
  const parts = [analysis.collection_point_id, analysis.region_id, daySpan(analysis.window)].filter(Boolean);
  return (
    <>
      {farmer_id !== null && (
        <>
          <FarmerLink factory_id={factory_id} farmer_id={farmer_id} name={farmer_name} /> ·{" "}
        </>
      )}
      {parts.join(" · ")}
    </>
  );
}
