import type { Cause, Layer, Swing } from "../../catalogue/causes-file.js";
import type { Catalogue } from "../../catalogue/condition.js";
import type { GradingProfile } from "../../domain/grading.js";
import { CauseChain } from "./cause-chain.js";
import type { Blame } from "./cell-layers.js";
import { BETWEEN_POINTS, BETWEEN_REGIONS, CHANNEL_COUNT, isLeaf, LOSS, USUAL } from "./channels.js";
import { StatePairs } from "./state-pairs.js";
import { type Levels, SwingFilter } from "./swing-filter.js";

export type SharedLayer = { chain: CauseChain; filter: SwingFilter };

/** The catalogue's causes, laid out for computing. It holds nothing about any factory. */
export type LayeredModel = {
  catalogue: Catalogue;
  grading: GradingProfile;
  region: SharedLayer;
  point: SharedLayer;
  grader: SharedLayer;
  farm: { acute: CauseChain; slow: CauseChain; causes: Cause[] };
  /** The kinds of field event that can set a cause off. */
  promptingEvents: ReadonlySet<string>;
  /** Room for weighing one point with its grader. Nothing is left in it from one step to the next. */
  cellPairs: StatePairs;
  /** A cause or swing by its id. Null for what has no category, or is no longer in the catalogue. */
  entry(id: string): Cause | Swing | null;
  blame(id: string): Blame;
};

// A factory's standard is taken to lie this far under its sound leaf, until its own counts say otherwise.
const MARGIN_POINTS = 9;

function usualLevels({ poor_primary_below }: GradingProfile): Levels {
  const scale = Math.max(0.3, (100 - poor_primary_below - MARGIN_POINTS) / (USUAL[LOSS] as number));
  return {
    mean: USUAL.map((value, channel) => (isLeaf(channel) ? scale * value : value)),
    variance: BETWEEN_REGIONS.map((value, channel) => (isLeaf(channel) ? Math.max(1, scale) ** 2 * value : value)),
  };
}

function build(catalogue: Catalogue, grading: GradingProfile): LayeredModel {
  const causesAt = (layer: Layer): Cause[] => catalogue.causes.filter((cause) => cause.layer === layer);
  const shared = (layer: Layer, levels: Levels | null): SharedLayer => ({
    chain: new CauseChain(causesAt(layer)),
    filter: new SwingFilter(
      catalogue.swings.filter((swing) => swing.layer === layer),
      levels,
    ),
  });
  const acute = new CauseChain(causesAt("farm").filter((cause) => !cause.slow));
  const slow = new CauseChain(causesAt("farm").filter((cause) => cause.slow));
  const entries = new Map([...catalogue.causes, ...catalogue.swings].map((entry) => [entry.id, entry]));
  // A later standard must not change what was said of the days before it.
  const region = shared("region", usualLevels(grading.earlier?.[0] ?? grading));
  const point = shared("point", { mean: new Float64Array(CHANNEL_COUNT), variance: BETWEEN_POINTS });
  const grader = shared("grader", null);
  return {
    catalogue,
    grading,
    region,
    point,
    grader,
    promptingEvents: new Set(catalogue.causes.flatMap((cause) => cause.prompted_by?.event ?? [])),
    cellPairs: new StatePairs(point.chain.states * grader.chain.states),
    farm: { acute, slow, causes: [...acute.causes, ...slow.causes] },
    entry: (id) => entries.get(id) ?? null,
    blame: (id) => entries.get(id)?.category ?? "unexplained",
  };
}

const built = new WeakMap<Catalogue, LayeredModel>();

/** Built once, and again only when the catalogue or the standard changes. */
export function layeredModel(catalogue: Catalogue, grading: GradingProfile): LayeredModel {
  const known = built.get(catalogue);
  if (known?.grading === grading) return known;
  const model = build(catalogue, grading);
  built.set(catalogue, model);
  return model;
}
