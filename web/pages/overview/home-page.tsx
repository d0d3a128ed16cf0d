import { type ReactNode, useEffect } from "react";
import { navigate } from "../../shell/address.js";
import { type OpenWorkspace, useWorkspace } from "../../shell/workspace.js";
import { FirstRun } from "./first-run.js";
import { OverviewPage } from "./overview-page.js";

/** Where somebody starts whose work is not the week's leaf. */
function startOf({ caller, has }: OpenWorkspace): string | null {
  if (caller.role === "auditor") return "/audit";
  return !has.deliveries && (has.lots || caller.site !== null) ? "/lots" : null;
}

export function HomePage(): ReactNode {
  const workspace = useWorkspace();
  const start = startOf(workspace);
  useEffect(() => {
    if (start) navigate(start, { replace: true });
  }, [start]);
  if (start) return null;
  return workspace.has.deliveries ? <OverviewPage /> : <FirstRun />;
}
