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

export type Layering = Pick<Reasoning, "updateLayers" | "layerRules">;

const LOOKED_AT = "layers_looked_at";

export async function everyFactory(store: Store): Promise<Set<string>> {
  const withDays = (await store.season.places()).map(({ factory_id }) => factory_id);
  const withLayers = (await manifestsIn(store).list()).map(({ id }) => id);
  return new Set([...withDays, ...withLayers]);
}

/** Brings up to date the layers of these factories, or of all if the weather, events, regions or rules have changed. */
export async function refreshLayers(
  store: Store,
  reasoning: Layering,
  factories: Iterable<string>,
  options: RefreshOptions,
): Promise<void> {
  const state = store.records<{ id: string; seen: string }>("explorer");
  const kinds = ["weather", "field-events", "regions"] as const;
  const versions = await Promise.all(kinds.map((kind) => store.facts.version(kind)));
  const seen = [reasoning.layerRules(), ...versions].join();
  const everything = !options.only && (await state.get(LOOKED_AT))?.seen !== seen;

  for (const factory_id of everything ? await everyFactory(store) : factories)
    await reasoning.updateLayers(factory_id, options);
  if (everything) await state.put({ id: LOOKED_AT, seen });
}

/** Brings the day summaries up to date, and then the layers of each factory that anything may have changed. */
export async function refreshDays(store: Store, reasoning: Reasoning, options: RefreshOptions): Promise<void> {
  const { only } = options;
  const summarised = await summariseDays(store, reasoning, options, ({ factory_id }) => only?.has(factory_id) ?? true);
  await refreshLayers(store, reasoning, only ?? summarised, options);
}
