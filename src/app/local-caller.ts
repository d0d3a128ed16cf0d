import { userInfo } from "node:os";
import type { Caller } from "../domain/caller.js";

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no account.
    return "command line";
  }
}

/** Whoever can run the command can read the store, so they may do everything; the name is for the record. */
export function localCaller(name?: string): Caller {
  return { name: name?.trim() || accountName(), role: "admin", factory_id: null, site: null };
}
