import type { ReactElement, ReactNode } from "react";
import { Page, Tabs } from "../../parts/layout.js";

export function AuditFrame({ children }: { children: ReactNode }): ReactElement {
  return (
    <Page title="Audit" lead="Every suggestion, model call and decision, in a log that shows if it is altered.">
      <Tabs tabs={{ Log: "/audit", "Usage and cost": "/audit/usage" }} />
      {children}
    </Page>
  );
}
