import type { ReactElement } from "react";
import type { SettingsView } from "../../../src/server/console/settings-routes.js";
import { request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Button } from "../../parts/controls.js";
import { Failure, Notice } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";
import { forPeople } from "./field-names.js";

const OFFERED_STANDARD = /poor_primary_below to (\d+) and grading\.critical_primary_below to (\d+)/;

async function adoptStandard(poor_primary_below: number, critical_primary_below: number): Promise<void> {
  const { choices } = await request<SettingsView>("GET", "/v1/console/settings");
  const wanted = { ...choices, poor_primary_below, critical_primary_below };
  const { overruled } = await request<SettingsView>("PUT", "/v1/console/settings", wanted);
  if (overruled.includes("poor_primary_below")) throw new Error("The configuration file sets the standard, and wins.");
}

/** Where most of a sheet's leaf is poor, offers the standard that would fit the factory. */
export function ReadingWarning({ warning, onChanged }: { warning: string; onChanged(): void }): ReactElement {
  const { may, unconfined } = useWorkspace();
  const action = useAction();
  const [, poor, critical] = OFFERED_STANDARD.exec(warning) ?? [];
  const adopt = (): void => action.run(() => adoptStandard(Number(poor), Number(critical)).then(onChanged));
  return (
    <Notice tone="warn">
      <div className="row apart">
        <p className="prose">
          {forPeople(warning)}
          {poor && ` Its poorest fifth is under ${poor}% primary leaf.`}
        </p>
        {poor && may("manager") && unconfined && (
          <Button disabled={action.busy} onClick={adopt}>
            Make {poor}% the standard
          </Button>
        )}
      </div>
      <Failure of={action} />
    </Notice>
  );
}
