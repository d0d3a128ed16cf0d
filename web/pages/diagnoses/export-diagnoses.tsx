import type { ReactElement } from "react";
import { type Query, withQuery } from "../../data/request.js";
import { Icon } from "../../parts/icon.js";

/** Streamed by the server, since there may be more than a browser could hold. */
export function ExportDiagnoses({ filter }: { filter: Query }): ReactElement {
  const address = withQuery("/v1/console/diagnoses.csv", filter);
  return (
    <a className="button quiet" aria-label="Export diagnoses as CSV" href={address} download>
      <Icon name="download" /> Export
    </a>
  );
}
