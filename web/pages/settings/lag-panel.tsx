import { type ReactElement, useState } from "react";
import type { LagEstimate } from "../../../src/server/console/settings-routes.js";
import { counted, number } from "../../data/format.js";
import { request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Button } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Failure, Notice } from "../../parts/states.js";
import { type Column, Table } from "../../parts/table.js";

const COLUMNS: Column<LagEstimate["lags"][number]>[] = [
  { heading: "Days later", cell: (lag) => lag.day },
  { heading: "Default weight", kind: "number", cell: (lag) => number(lag.default_weight, 2) },
  { heading: "In your records", kind: "number", cell: (lag) => <strong>{number(lag.weight, 2)}</strong> },
  { heading: "Likely range", kind: "number", cell: (lag) => `${number(lag.low, 2)} to ${number(lag.high, 2)}` },
];

export function LagPanel(): ReactElement {
  const action = useAction();
  const [estimate, setEstimate] = useState<LagEstimate | null>(null);
  const [adopted, setAdopted] = useState(false);
  const measure = (): void => action.run(async () => setEstimate(await request("GET", "/v1/console/lag")));
  const adopt = (): void => action.run(() => request("POST", "/v1/console/lag").then(() => setAdopted(true)));
  return (
    <Card
      title="How long weather takes to show"
      note="Rain reaches the leaf count some days later. With enough deliveries and weather, Sababu can measure that delay for your own fields."
    >
      {estimate && !estimate.enough && <Notice>{estimate.reason}</Notice>}
      {estimate?.enough && (
        <>
          <p>
            From {counted(estimate.days, "day")} of records. The higher a weight, the more that day’s weather counts.
          </p>
          <Table name="Weights by day" columns={COLUMNS} rows={estimate.lags} grid />
        </>
      )}
      <Failure of={action} />
      {adopted && <Notice tone="good">New diagnoses will use your own weights.</Notice>}
      <div className="row">
        {!estimate?.enough && (
          <Button disabled={action.busy} onClick={measure}>
            {action.busy ? "Measuring…" : "Measure it"}
          </Button>
        )}
        {estimate?.enough && !adopted && (
          <Button look="primary" disabled={action.busy} onClick={adopt}>
            Use these weights
          </Button>
        )}
      </div>
    </Card>
  );
}
