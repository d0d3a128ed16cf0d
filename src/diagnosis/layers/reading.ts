import type { ShownFigure } from "../evidence/figure.js";
import { rounded, sum } from "../evidence/statistics.js";
import { type Accounts, accountsOf } from "./accounts.js";
import type { CellLayers, Habits } from "./cell-layers.js";
import { BANJI, COARSE, DAMAGED, isLeaf, LOSS, MOISTURE, OVERGROWN, WEIGHT } from "./channels.js";
import type { FarmFindings } from "./farm-note.js";
import type { LayeredModel } from "./layered-model.js";
import type { Observation } from "./observation.js";
import { isRaised } from "./weigh-farms.js";

/** A poor delivery, with the layers of its place and what they left to its farm. */
export type Weighed = { seen: Observation; cell: CellLayers; habits: Habits; findings: FarmFindings };

/** How far a figure stood above the farm's normal: the part that its neighbours shared, and the rest. */
export type Rise = { shared: number; own: number };

/** What the layered model made of one delivery. */
export type Reading = {
  accounts: Accounts;
  rises: Partial<Record<ShownFigure, Rise>>;
  /** Whether the classes of poor leaf were told apart, by a count or by deductions. */
  classed: boolean;
  grader_id: string | null;
  lorry_count: boolean;
  poor_only: boolean;
  /** Other farms under the same grader there that day, and how many had clearly more of each kind of poor leaf. */
  neighbours: { others: number; overgrown: number; damaged: number };
  /** Other farms at the collection point that probably had a disease lately. */
  ailing: number;
  /** The driver of that name. */
  outbreak: number;
};

const FIGURE_OF_CHANNEL: Record<number, ShownFigure> = {
  [COARSE]: "coarse",
  [BANJI]: "banji",
  [DAMAGED]: "damaged",
  [MOISTURE]: "moisture",
  [WEIGHT]: "log_weight",
};

function risesOf({ cell, findings }: Weighed): Reading["rises"] {
  const rises: Reading["rises"] = {};
  const loss = { shared: 0, own: 0 };
  for (const { channel, value, normal } of findings.residuals) {
    const expected = sum(cell.scenarios, ({ weight, mean }) => weight * (mean[channel] as number));
    const shared = rounded(expected - (cell.levels[channel] as number), 2);
    const own = rounded(value - normal - shared, 2);
    const figure = FIGURE_OF_CHANNEL[channel];
    if (figure) rises[figure] = { shared, own };
    if (!isLeaf(channel)) continue;
    loss.shared += shared;
    loss.own += own;
    rises.loss = loss;
  }
  return rises;
}

export function readingOf(model: LayeredModel, weighed: Weighed): Reading {
  const { seen, cell, findings, habits } = weighed;
  const others = Math.max(0, cell.farms - Number(seen.graded && !seen.lorry_count));
  const alike = (raised: number, classes: number): number =>
    Math.max(0, Math.min(others, raised - Number(isRaised(findings, classes))));
  return {
    accounts: accountsOf(model, seen, cell, findings),
    rises: risesOf(weighed),
    classed: seen.figures.some(({ channel }) => isLeaf(channel) && channel !== LOSS),
    grader_id: cell.grader_id,
    lorry_count: seen.lorry_count,
    poor_only: habits.poor_only,
    neighbours: { others, overgrown: alike(cell.raised[0], OVERGROWN), damaged: alike(cell.raised[1], DAMAGED) },
    // This farm may be one of those counted.
    ailing: Math.max(0, cell.ailing - 1),
    outbreak: cell.outbreak,
  };
}
