import type { ReactNode } from "react";
import type { Analysis, Extent } from "../../../src/domain/analysis.js";
import { chance } from "../../data/format.js";
import { Cause, SeverityMark } from "../../parts/cause.js";

const EXTENTS: Record<Extent, string> = {
  farm: "On this farm",
  collection_point: "Across the collection point",
  region: "Across much of the region",
};

export function VerdictFacts({ analysis: { diagnosis } }: { analysis: Analysis }): ReactNode {
  if (!diagnosis) return null;
  const sure = chance(diagnosis.confidence);
  return (
    <div className="row verdict-facts">
      <Cause cause={diagnosis.category} />
      <span>{diagnosis.category === "soil" ? `${sure} likely, until a soil test` : `${sure} sure`}</span>
      <SeverityMark severity={diagnosis.severity} />
      <span>{EXTENTS[diagnosis.extent]}</span>
    </div>
  );
}
