import type { ReactElement } from "react";
import { Card, Page } from "../../parts/layout.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { SheetImport } from "../import/sheet-import.js";
import { SettingsForm } from "../settings/settings-form.js";

export function FirstRun(): ReactElement {
  const { set_up, may, unconfined, refresh } = useWorkspace();
  const forGrain = unconfined && (
    <p className="soft">
      Here for grain rather than tea? <Link to="/lots/check">Check a lot</Link> instead.
    </p>
  );
  if (!set_up && may("manager") && unconfined) {
    return (
      <Page
        eyebrow="Step 1 of 2"
        title="Welcome to Sababu"
        lead="Three questions first, so that your days and your leaf are read as you read them. You can change the answers later."
      >
        <Card>
          <SettingsForm submitLabel="Continue" onSaved={refresh} />
        </Card>
        {forGrain}
      </Page>
    );
  }
  return (
    <Page
      eyebrow={set_up && "Step 2 of 2"}
      title="Bring in a first sheet"
      lead="A sheet of deliveries is enough: a grower’s number, a date and a leaf count on each row. Weather and the farmer register can follow."
    >
      <SheetImport />
      {forGrain}
    </Page>
  );
}
