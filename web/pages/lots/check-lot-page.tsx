import { type ReactElement, useState } from "react";
import type { CheckedLots } from "../../../src/app/wire-lots.js";
import type { ReadingChoices } from "../../../src/config/intake-settings.js";
import { counted } from "../../data/format.js";
import { type RequestError, request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Button } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card, Page } from "../../parts/layout.js";
import { Notice } from "../../parts/states.js";
import { Link, useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { forPeople } from "../import/field-names.js";
import { Conventions } from "../import/reading-choices.js";
import { LotForm } from "./lot-form.js";
import { SuggestionTable } from "./suggestion-table.js";
import { typedLot } from "./typed-lots.js";

type Refusal = { file: File; choices: ReadingChoices; error: RequestError };

function SheetOfLots({ onChecked }: { onChecked(checked: CheckedLots): void }): ReactElement {
  const action = useAction();
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const upload = (file: File, choices: ReadingChoices): void =>
    action.run(() => {
      const { date_order, decimal_mark } = choices;
      const path = withQuery("/v1/lots/check", { name: file.name, date_order, decimal_mark });
      return request<CheckedLots>("POST", path, file).then(onChecked, (error) => setRefusal({ file, choices, error }));
    });
  return (
    <Card
      title="Or many at once"
      note="One row for each test or certificate, with columns such as lot, crop, season, market, test type, result, value, unit, test date, certificate and expiry."
    >
      <DropZone
        label={action.busy ? "Checking…" : "Choose or drop a sheet of lots"}
        hint="Excel or CSV"
        disabled={action.busy}
        onFiles={([file]) => upload(file, {})}
      />
      {refusal && (
        <>
          <Notice tone="bad">{forPeople(refusal.error.message)}</Notice>
          <Conventions
            code={refusal.error.code}
            choices={refusal.choices}
            onChange={(choices) => upload(refusal.file, choices)}
          />
        </>
      )}
    </Card>
  );
}

export function CheckLotPage(): ReactElement {
  const { refresh } = useWorkspace();
  const { lot } = useAddress().query;
  const [checked, setChecked] = useState<CheckedLots | null>(null);
  const show = (lots: CheckedLots): void => {
    setChecked(lots);
    refresh();
  };
  return (
    <Page
      eyebrow={<Link to="/lots">Lots</Link>}
      title="Check a lot"
      lead="Enter what you have. Anything left empty is reported as not checked."
    >
      {checked ? (
        <Card
          title={`${counted(checked.items.length, "lot")} checked`}
          actions={<Button onClick={() => setChecked(null)}>Check another</Button>}
        >
          {checked.rejected.map(({ line, reason }) => (
            <Notice key={`${line} ${reason}`} tone="warn">
              Row {line} was not read: {forPeople(reason)}
            </Notice>
          ))}
          <SuggestionTable rows={checked.items} />
        </Card>
      ) : (
        <div className="with-aside">
          <LotForm key={lot} start={typedLot(lot) ?? { lot: lot ?? "" }} />
          <SheetOfLots onChecked={show} />
        </div>
      )}
    </Page>
  );
}
