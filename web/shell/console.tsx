import { type ReactElement, useCallback, useEffect, useState } from "react";
import { messageOf } from "../../src/domain/sababu-error.js";
import type { Workspace } from "../../src/server/replies.js";
import { RequestError, request, SIGNED_OUT } from "../data/request.js";
import { Button } from "../parts/controls.js";
import { Empty } from "../parts/states.js";
import { Shell } from "./shell.js";
import { SignIn } from "./sign-in.js";
import { type OpenWorkspace, WorkspaceContext } from "./workspace.js";

type Entry =
  | { state: "opening" }
  | { state: "signed_out"; reason: string | null }
  | { state: "unreachable"; reason: string }
  | { state: "open"; workspace: Workspace };

/** Gives the reason if the address held a sign-in link that was refused. */
async function spendLink(): Promise<string | null> {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!link) return null;
  const refusal = await request("POST", "/v1/console/session", { link }).then(
    () => null,
    (error: RequestError) => {
      // The link is still good if it never arrived.
      if (error.status === 0) throw error;
      return error.message;
    },
  );
  history.replaceState(null, "", location.pathname + location.search);
  return refusal;
}

async function enter(): Promise<Entry> {
  let reason: string | null = null;
  try {
    reason = await spendLink();
    return { state: "open", workspace: await request("GET", "/v1/console/workspace") };
  } catch (error) {
    if (error instanceof RequestError && error.status === 401) return { state: "signed_out", reason };
    return { state: "unreachable", reason: messageOf(error) };
  }
}

export function Console(): ReactElement {
  const [entry, setEntry] = useState<Entry>({ state: "opening" });
  const refresh = useCallback(async () => {
    const next = await enter();
    // A dropped connection must not take away the page that is being read.
    setEntry((current) => (current.state === "open" && next.state === "unreachable" ? current : next));
  }, []);

  useEffect(() => {
    const ended: Entry = { state: "signed_out", reason: "Your session has ended. Sign in to carry on." };
    const signedOut = (): void => setEntry((current) => (current.state === "open" ? ended : current));
    refresh();
    addEventListener(SIGNED_OUT, signedOut);
    addEventListener("hashchange", refresh);
    return () => {
      removeEventListener(SIGNED_OUT, signedOut);
      removeEventListener("hashchange", refresh);
    };
  }, [refresh]);

  if (entry.state === "opening") return <p className="starting">Opening Sababu…</p>;
  if (entry.state === "signed_out") return <SignIn reason={entry.reason} onSignedIn={refresh} />;
  if (entry.state === "unreachable") {
    return (
      <main className="door">
        <Empty icon="alert" title="Sababu did not open" actions={<Button onClick={refresh}>Try again</Button>}>
          {entry.reason}
        </Empty>
      </main>
    );
  }
  const { caller } = entry.workspace;
  const workspace: OpenWorkspace = {
    ...entry.workspace,
    refresh,
    may: (...roles) => caller.role === "admin" || roles.includes(caller.role),
    unconfined: caller.factory_id === null && caller.site === null,
  };
  return (
    <WorkspaceContext value={workspace}>
      <Shell key={`${caller.role} ${caller.name}`} />
    </WorkspaceContext>
  );
}
