import { byCategory, CATEGORIES } from "../../domain/category.js";
import type { PointsCell } from "../../domain/cause-points.js";
import { dayOf } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { broughtKg, qualityOf } from "../../domain/grading.js";
import { groupBy } from "../../domain/group-by.js";
import { sum } from "../evidence/statistics.js";
import type { CellLayers } from "./cell-layers.js";
import { isLeaf } from "./channels.js";
import type { FarmNote } from "./farm-note.js";
import type { LayeredModel } from "./layered-model.js";
import type { Observation } from "./observation.js";
import { splitPoints } from "./split-points.js";
import type { FarmWeighing } from "./weigh-farm.js";

export type WeighedDelivery = { seen: Observation; weighing: FarmWeighing; note: FarmNote };

function emptyCell({ delivery }: Observation): PointsCell {
  return {
    day: dayOf(delivery.delivered_at),
    region_id: delivery.region_id,
    route_id: delivery.route_id ?? null,
    collection_point_id: delivery.collection_point_id,
    grader_id: delivery.grader_id ?? null,
    deliveries: 0,
    poor: 0,
    estimated: 0,
    weight_kg: 0,
    priced_kg: 0,
    value: 0,
    sums: { observed: 0, normal: 0, points: byCategory(() => 0), unexplained: 0 },
    place_normal: 0,
    variances: byCategory(() => 0),
  };
}

/** The points by which a farm's normal leaf is better than its place's. */
function leadOverPlace({ residuals }: FarmWeighing, { levels }: CellLayers): number {
  return sum(residuals, ({ channel, normal }) => (isLeaf(channel) ? (levels[channel] as number) - normal : 0));
}

function addWeight(cell: PointsCell, { delivery }: Observation): void {
  const weight = broughtKg(delivery) ?? 0;
  const price = delivery.price_per_kg ?? null;
  cell.weight_kg += weight;
  cell.priced_kg += price === null ? 0 : weight;
  cell.value += weight * (price ?? 0);
}

function summed(model: LayeredModel, layers: CellLayers, deliveries: WeighedDelivery[]): PointsCell {
  const cell = emptyCell((deliveries[0] as WeighedDelivery).seen);
  const { sums, variances } = cell;
  for (const { seen, weighing } of deliveries) {
    cell.deliveries++;
    cell.poor += Number(seen.poor);
    cell.estimated += Number(qualityOf(seen.delivery, model.grading) === null);
    addWeight(cell, seen);

    const split = splitPoints(model, seen, layers, weighing);
    sums.observed += split.observed;
    sums.normal += split.normal;
    cell.place_normal += split.normal - leadOverPlace(weighing, layers);
    sums.unexplained += split.unexplained;
    for (const category of CATEGORIES) sums.points[category] += split.points[category];
    for (const { cause, points, meanSquare } of weighing.causes) {
      if (cause.category !== null) variances[cause.category] += Math.max(0, meanSquare - points ** 2);
    }
  }
  // An error in a shared cause is the same error for every bag.
  for (const { id, variance } of layers.shares) {
    const blame = model.blame(id);
    if (blame !== "unexplained") variances[blame] += Math.max(0, variance) * cell.deliveries ** 2;
  }
  return cell;
}

/** The sums over a cell's graded deliveries, a route at a time. */
export function pointsCells(model: LayeredModel, layers: CellLayers, deliveries: WeighedDelivery[]): PointsCell[] {
  const graded = deliveries.filter(({ seen }) => seen.graded);
  const routes = groupBy(graded, ({ seen }) => seen.delivery.route_id ?? null);
  return Array.from(routes.values(), (onRoute) => summed(model, layers, onRoute));
}

type Whereabouts = Pick<Delivery, "region_id" | "route_id" | "collection_point_id" | "grader_id">;

const keyOf = (at: Whereabouts): string =>
  JSON.stringify([at.region_id, at.route_id, at.collection_point_id, at.grader_id || null]);

/** A day's sums, with the weights and prices that its deliveries have now. */
export function withWeightsOf(cells: PointsCell[], observations: Observation[]): PointsCell[] {
  const weighed = new Map(cells.map((cell) => [keyOf(cell), { ...cell, weight_kg: 0, priced_kg: 0, value: 0 }]));
  for (const seen of observations) {
    const cell = seen.graded && weighed.get(keyOf(seen.delivery));
    if (cell) addWeight(cell, seen);
  }
  return [...weighed.values()];
}
