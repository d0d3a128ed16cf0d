import { factoryFor } from "../access/confinement.js";
import type { Caller } from "../domain/caller.js";
import { DEFAULT_FACTORY } from "../domain/delivery.js";
import { ALL_DAYS } from "../domain/fact.js";
import type { FarmerKey } from "../domain/farmer.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Store } from "../ports/store.js";

async function factoriesWith(store: Store, farmer_id: string): Promise<string[]> {
  const tallies = await store.analyses.tally({ farmer_id }, ["factory_id"]);
  return tallies.map(({ factory_id }) => factory_id ?? DEFAULT_FACTORY);
}

/** For a farmer who has never been analysed. It asks each factory in turn, so it is kept off the busy paths. */
async function factoriesKnowing(store: Store, farmer_id: string): Promise<string[]> {
  const found: string[] = [];
  const factories = (await store.season.places()).map(({ factory_id }) => factory_id);
  for (const factory_id of new Set([DEFAULT_FACTORY, ...factories])) {
    const key = { factory_id, farmer_id };
    if ((await store.season.farmer(key)) || (await store.facts.deliveriesOf(key, ALL_DAYS)).length > 0) {
      found.push(factory_id);
    }
  }
  return found;
}

/**
 * Grower numbers repeat between factories, and two farmers must never be shown as one. Where no factory is named,
 * it is the key's; else the default one, or the only one, that has the number. `among` says where to look for it.
 */
export async function whichFarmer(
  store: Store,
  caller: Caller,
  { farmer_id, factory_id }: { farmer_id: string; factory_id?: string },
  among: "analyses" | "everything" = "analyses",
): Promise<FarmerKey> {
  const named = factoryFor(caller, factory_id);
  if (named !== undefined) return { factory_id: named, farmer_id };
  const known = among === "everything" ? await factoriesKnowing(store, farmer_id) : [];
  const [only = DEFAULT_FACTORY, ...others] = new Set([...known, ...(await factoriesWith(store, farmer_id))]);
  if (others.includes(DEFAULT_FACTORY)) return { factory_id: DEFAULT_FACTORY, farmer_id };
  if (others.length === 0 || only === DEFAULT_FACTORY) return { factory_id: only, farmer_id };
  const message = `Several factories have that grower number. Give a factory_id: ${[only, ...others].join(", ")}.`;
  throw new SababuError("farmer_ambiguous", message);
}
