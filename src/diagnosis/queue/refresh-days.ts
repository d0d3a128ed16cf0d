import type { Store } from "../../ports/store.js";
import { manifestsIn } from "../archive/manifest.js";
import type { LayerOptions } from "../archive/share-districts.js";
import type { Reasoning } from "../reasoning.js";
import { summariseDays } from "./summarise-days.js";

export type RefreshOptions = LayerOptions & {
  wary?: boolean;
  /** Leaves the other factories for later. */
  only?: ReadonlySet<string>;
};

const LOOKED_AT = "layers_looked_at";

export async function everyFactory(store: Store): Promise<Set<string>> {
  const withDays = (await store.season.places()).map(({ factory_id }) => factory_id);
  const withLayers = (await manifestsIn(store).list()).map(({ id }) => id);
  return new Set([...withDays, ...withLayers]);
}

/** Brings the day summaries up to date, and then the layers of each factory that anything may have changed. */
export async function refreshDays(store: Store, reasoning: Reasoning, options: RefreshOptions): Promise<void> {
  const { only } = options;
  const summarised = await summariseDays(store, reasoning, options, ({ factory_id }) => only?.has(factory_id) ?? true);

  const state = store.records<{ id: string; seen: string }>("explorer");
  const kinds = ["weather", "field-events", "regions"] as const;
  const versions = await Promise.all(kinds.map((kind) => store.facts.version(kind)));
  const seen = [reasoning.layerRules(), ...versions].join();
  const everything = !only && (await state.get(LOOKED_AT))?.seen !== seen;

  const factories = everything ? await everyFactory(store) : new Set(only ?? summarised);
  for (const factory_id of factories) await reasoning.updateLayers(factory_id, options);
  if (everything) await state.put({ id: LOOKED_AT, seen });
}
