import type { Caller } from "../domain/caller.js";
import { SababuError } from "../domain/sababu-error.js";

/** The one site whose lots a caller may see; undefined is all of them. A tea factory's key sees none. */
export function siteOf({ site, factory_id }: Caller): string | undefined {
  if (site !== null || factory_id === null) return site ?? undefined;
  throw new SababuError("key_confined", `This key is confined to the factory ${factory_id}.`, { kind: "forbidden" });
}
