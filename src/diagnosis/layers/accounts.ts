import type { Layer } from "../../catalogue/causes-file.js";
import { byCategory } from "../../domain/category.js";
import { logistic, logit, sum } from "../evidence/statistics.js";
import { MATERIAL_POINTS } from "./cause-chain.js";
import type { Blame, CellLayers, Share } from "./cell-layers.js";
import { LOSS } from "./channels.js";
import type { FarmFindings } from "./farm-note.js";
import type { LayeredModel } from "./layered-model.js";
import { innovationOf } from "./likelihood.js";
import { type Observation, UNBOUNDED } from "./observation.js";
import { chanceThatItMatters, feltPoints, UNEXPLAINED } from "./swing-shares.js";
import { wordEvidence } from "./testimony.js";

/** What one category did to one delivery. */
export type Account = {
  /** That it cost enough to matter, and how many points of primary leaf if it did. */
  probability: number;
  points: number;
  /** What it cost an average farm there, where it acted above the farm. */
  shared_points: number;
  /** The likeliest way in which it acted: an entry of content/causes.yaml, or null. */
  cause: string | null;
  layer: Layer;
  condition: string | null;
  /** That condition's share of the category. */
  condition_share: number;
  /** It rests on a deduction for water, and `points` are the percentage taken off. */
  by_water?: true;
};

export type Accounts = Record<Blame, Account>;

type Claim = { id: string; probability: number; cost: number; wanders: boolean; shared: number };

const MATTERS = { channel: LOSS, low: MATERIAL_POINTS, high: UNBOUNDED };

function sharedClaim(model: LayeredModel, share: Share, seen: Observation, sensitivity: number): Claim {
  const { id, variance } = share;
  const points = feltPoints(model, share, sensitivity);
  const entry = model.entry(id);
  const wanders = id === UNEXPLAINED || (entry !== null && "driver" in entry);
  if (!wanders) return { id, probability: share.probability, cost: Math.max(0, points), wanders, shared: share.points };
  const probability = chanceThatItMatters(points, variance);
  const ifItMatters = points + innovationOf(MATTERS, points, Math.max(variance, 0.1)).offset;
  const words = entry?.category === "weather" && seen.words ? wordEvidence(seen.words, entry, model.catalogue) : 0;
  // The other bags have had their say, so one grader's remark on one of them counts for half.
  const updated = words === 0 ? probability : logistic(logit(probability) + words / 2);
  return { id, probability: updated, cost: updated * ifItMatters, wanders, shared: share.points };
}

function accountOf(model: LayeredModel, claims: Claim[]): Account {
  let [rivals, wandering, cost] = [0, 0, 0];
  let lead: Claim | null = null;
  for (const claim of claims) {
    if (claim.wanders) wandering = claim.probability;
    else rivals += claim.probability;
    cost += claim.cost;
    if (claim.cost > (lead?.cost ?? 0)) lead = claim;
  }
  // Causes of one category leave like marks, so they are mostly rival accounts of one rise, and their chances add.
  const probability = 1 - (1 - Math.min(1, rivals)) * (1 - wandering);
  const entry = lead && model.entry(lead.id);
  let alike = 0;
  for (const claim of claims) if (model.entry(claim.id)?.condition === entry?.condition) alike += claim.cost;
  return {
    probability,
    points: probability < 1e-4 ? 0 : cost / probability,
    shared_points: Math.max(
      0,
      sum(claims, ({ shared }) => shared),
    ),
    cause: entry?.id ?? null,
    layer: entry?.layer ?? "region",
    condition: entry?.condition ?? null,
    condition_share: cost === 0 ? 0 : alike / cost,
  };
}

/** Gathers the farm's causes and the shared ones by category. */
export function accountsOf(model: LayeredModel, seen: Observation, cell: CellLayers, findings: FarmFindings): Accounts {
  const claims: Record<Blame, Claim[]> = Object.assign(
    byCategory((): Claim[] => []),
    { unexplained: [] },
  );
  for (const share of cell.shares)
    claims[model.blame(share.id)].push(sharedClaim(model, share, seen, findings.sensitivity));
  for (const { id, probability, points } of findings.causes) {
    claims[model.blame(id)].push({ id, probability, cost: Math.max(0, points), wanders: false, shared: 0 });
  }
  const unexplained = accountOf(model, claims.unexplained);
  return Object.assign(
    byCategory((category) => accountOf(model, claims[category])),
    { unexplained },
  );
}
