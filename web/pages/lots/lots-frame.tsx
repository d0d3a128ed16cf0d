import type { ReactElement, ReactNode } from "react";
import { Icon } from "../../parts/icon.js";
import { Page, Tabs } from "../../parts/layout.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";

const TABS = { Suggestions: "/lots", Tasks: "/lots/tasks", Policies: "/lots/policies", Limits: "/lots/limits" };

export function CheckLotLink(): ReactNode {
  return (
    useWorkspace().may("manager", "agronomist") && (
      <Link className="button primary" to="/lots/check">
        <Icon name="plus" /> Check a lot
      </Link>
    )
  );
}

export function LotsFrame({ children }: { children: ReactNode }): ReactElement {
  return (
    <Page title="Lots" lead="What each lot still lacks. Sababu suggests; you decide." actions={<CheckLotLink />}>
      <Tabs tabs={TABS} />
      {children}
    </Page>
  );
}
