import { createContext, useContext } from "react";
import type { Role } from "../../src/domain/caller.js";
import type { Workspace } from "../../src/server/replies.js";

export type OpenWorkspace = Workspace & {
  /** For after a change that other pages should show, such as a first import. */
  refresh(): void;
  /** Only decides what is offered. The server decides what is allowed. */
  may(...roles: Role[]): boolean;
  /** The key is not confined to a factory or a site. */
  unconfined: boolean;
};

export const WorkspaceContext = createContext<OpenWorkspace | null>(null);

export function useWorkspace(): OpenWorkspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("A page was drawn before sign-in");
  return workspace;
}
