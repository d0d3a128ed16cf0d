import { randomUUID } from "node:crypto";
import type { Catalogue } from "../../catalogue/condition.js";
import type { Config } from "../../config/config-schema.js";
import type { Season } from "../../ports/season-store.js";
import { layeredModel } from "../layers/layered-model.js";
import { digestOf } from "../queue/basis.js";
import { changesBetween } from "./changed-days.js";
import { readInputs } from "./day-inputs.js";
import { forwardPass } from "./forward-pass.js";
import { type ArchiveStore, beginDraft, type Inputs, type Manifest, manifestsIn } from "./manifest.js";
import type { LayerOptions } from "./share-districts.js";

export type LayerParts = { config: Config; catalogue: Catalogue; store: ArchiveStore & { season: Season } };

/** Raise it whenever the model's equations, or the layout of what it stores, change. */
const MODEL_EDITION = 5;
const CHECKPOINT_EVERY_DAYS = { lately: 7, ever: 64 };

export function rulesDigest({ config, catalogue }: Pick<LayerParts, "config" | "catalogue">): string {
  return digestOf([MODEL_EDITION, catalogue.digest, config.grading, config.reasoning.weather]);
}

/** Before the last day, which is still filling; at the end of the week before; and at the end of every long stretch. */
function checkpointDaysOf(inputs: Inputs[]): Set<number> {
  const days = inputs.map(({ day }) => day);
  const endsOf = (length: number): number[] =>
    days.filter((day, index) => Math.floor(day / length) < Math.floor((days[index + 1] ?? day) / length));
  return new Set([
    ...days.slice(-2, -1),
    ...endsOf(CHECKPOINT_EVERY_DAYS.lately).slice(-1),
    ...endsOf(CHECKPOINT_EVERY_DAYS.ever),
  ]);
}

/** False if another pass stored its work first. */
async function tryUpdate(parts: LayerParts, factory_id: string, options: LayerOptions): Promise<boolean> {
  const { config, catalogue, store } = parts;
  const stored = await manifestsIn(store).get(factory_id);
  const rules = rulesDigest(parts);
  const nothing = {
    id: factory_id,
    version: "",
    rules,
    days: [],
    checkpoints: [],
    owed: stored?.owed ?? [],
    built_whole: true,
  };
  const before: Manifest = stored?.rules === rules ? stored : nothing;
  const inputs = await readInputs({ season: store.season, config, catalogue }, factory_id);
  const changes = changesBetween(before.days, inputs.days);
  const [first = Number.POSITIVE_INFINITY] = changes.changed;
  const reweighed = changes.reweighed.map(({ day }) => day);
  if (changes.changed.length + reweighed.length === 0 && (before === stored || stored === null)) return true;

  const checkpointDays = checkpointDaysOf(inputs.days);
  const days = inputs.days.map(({ day }) => day).filter((day) => day >= first);
  const draft = await beginDraft(store, stored, factory_id, { days, reweighed, states: [...checkpointDays] });
  const model = layeredModel(catalogue, config.grading);
  try {
    const worked = await forwardPass(
      { model, store, inputs, before, ...changes, checkpointDays, keyFor: draft.keyFor },
      options,
    );
    return await draft.finish({ ...before, ...worked, version: randomUUID() });
  } catch (error) {
    await draft.finish(null).catch(() => {});
    throw error;
  }
}

/** Brings a factory's stored layers into line with its day summaries, weather and field events. */
export async function updateLayers(parts: LayerParts, factory_id: string, options: LayerOptions = {}): Promise<void> {
  while (!(await tryUpdate(parts, factory_id, options))) options.signal?.throwIfAborted();
}
