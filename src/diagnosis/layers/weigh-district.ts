import type { Cause, Drivers } from "../../catalogue/causes-file.js";
import type { GraderLevel, PointsCell } from "../../domain/cause-points.js";
import { dayFromNumber } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import { inOrder } from "../../domain/delivery-order.js";
import { type FieldEvent, touches } from "../../domain/field-event.js";
import { standardOn } from "../../domain/grading.js";
import { groupBy, sortedGroups } from "../../domain/group-by.js";
import { type Belief, ramp, sum } from "../evidence/statistics.js";
import type { Prompt } from "./cause-chain.js";
import type { Selection, Witness } from "./cell-curves.js";
import type { CellLayers, Habits } from "./cell-layers.js";
import { isLeaf, LOSS } from "./channels.js";
import { LONGEST_GAP } from "./course.js";
import { placeOf, regionOf } from "./districts.js";
import type { FactoryState } from "./factory-state.js";
import { farmCircumstances, promptOf, withOutbreak } from "./farm-circumstances.js";
import { forecastsOf } from "./farm-forecast.js";
import type { FarmNote } from "./farm-note.js";
import { HabitTally } from "./habit-tally.js";
import type { LayeredModel } from "./layered-model.js";
import { layersOf, type PlacedCell } from "./layers-of-cell.js";
import { type Observation, observe } from "./observation.js";
import { pointsCells } from "./points-cells.js";
import { type SharedUnit, sharesOf } from "./shared-unit.js";
import type { Steps } from "./steps.js";
import { weighFarms } from "./weigh-farms.js";
import { type RegionDay, type WeighedCell, weighRegion } from "./weigh-region.js";

/** All that bears on one district's day. */
export type District = {
  day: number;
  habits: Habits;
  deliveries: Delivery[];
  /** Those of the last `EVENT_DAYS` days, up to this one. */
  events: FieldEvent[];
  /** By `regionOf`. */
  drivers: Map<string, Drivers>;
};

/** What the model made of it. */
export type WeighedDistrict = {
  /** By `regionOf`, and then by `placeOf`. */
  regions: Map<string, Map<string, { cells: CellLayers[]; notes: FarmNote[] }>>;
  points: PointsCell[];
  graders: GraderLevel[];
  /** To be added to the factory's tally. */
  learnt: Float64Array;
};

// A level that was there from a place's first day cannot be told from its normal, so few causes start that early.
const UNWATCHED_DAYS = { region: 1, point: 4 };
const OUTBREAK_SHARE = { from: 0.03, to: 0.35 };

/** How much each counts: a farm's bags, or a lorry's, count as one between them. */
function weightsOf(observations: Observation[]): number[] {
  const speakers = groupBy(observations, (seen) => (seen.lorry_count ? null : seen.delivery.farmer_id));
  return observations.map((seen) => {
    if (speakers.size === observations.length) return 1;
    const alike = speakers.get(seen.lorry_count ? null : seen.delivery.farmer_id) as Observation[];
    return 1 / sum(alike, (each) => Number(each.graded === seen.graded));
  });
}

const hasMoisture = ({ delivery }: Observation): boolean => delivery.moisture_percentage !== null;

function selectionOf({ grading }: LayeredModel, inRegion: Delivery[], loss: Belief): Selection {
  const farms = new Set(inRegion.map(({ farmer_id }) => farmer_id)).size;
  const margin = 100 - standardOn(grading, inRegion[0]?.delivered_at).poor_primary_below - loss.mean;
  return { margin, strength: 1 - 1 / farms };
}

function graderLevel(
  day: number,
  grader_id: string,
  unit: SharedUnit,
  deliveries: number,
  drivers: Drivers,
): GraderLevel {
  const habit = unit.predict(LOSS, drivers, true);
  const spells = sharesOf(unit.estimates());
  const points = habit.mean + sum(spells, (spell) => spell.points);
  const standard_error = Math.sqrt(habit.variance + sum(spells, (spell) => spell.variance));
  return { day: dayFromNumber(day), grader_id, deliveries, points, standard_error };
}

/** Moves a district's farms, points, graders and regions on to its day. The order of its deliveries makes no difference. */
export function* weighDistrict(state: FactoryState, district: District): Steps<WeighedDistrict> {
  const { model } = state;
  const { day, habits, events } = district;
  const driversIn = (delivery: Delivery): Drivers => district.drivers.get(regionOf(delivery)) as Drivers;
  const tally = new HabitTally(model);
  const result: WeighedDistrict = { regions: new Map(), points: [], graders: [], learnt: tally.sums };

  const ofFarms = groupBy(events, (event) => event.farmer_id);
  const promptsAt = (delivery: Delivery): Prompt[] =>
    (ofFarms.get(null) ?? []).filter((event) => touches(event, delivery)).map(promptOf);

  function prepare(group: Observation[], drivers: Drivers): PlacedCell {
    const first = (group[0] as Observation).delivery;
    const place = placeOf(first);
    const point = state.unit("point", place);
    const grader = first.grader_id ? state.unit("grader", first.grader_id) : null;
    const lorry_counts = group.some((seen) => seen.lorry_count);
    const circumstances = {
      day,
      drivers,
      prompts: promptsAt(first),
      rates: habits.rates,
      no_grader: !grader,
      lorry_counts,
      moisture: group.some(hasMoisture),
    };
    grader?.advance(circumstances, point.isNew ? UNWATCHED_DAYS.point : LONGEST_GAP);
    point.advance(circumstances, UNWATCHED_DAYS.point);

    const outbreak = Math.round(20 * ramp(point.diseasedShare, OUTBREAK_SHARE.from, OUTBREAK_SHARE.to)) / 20;
    const local = withOutbreak(drivers, outbreak);
    const weights = weightsOf(group);
    const witnesses = group.map((seen, index): Witness => {
      const farm = state.farm(seen.delivery.farmer_id);
      const prompts = ofFarms.get(seen.delivery.farmer_id)?.map(promptOf) ?? [];
      farm.advance(farmCircumstances(day, local, prompts, habits), habits);
      return {
        seen,
        farm,
        prompts,
        forecasts: forecastsOf(model, farm, seen, habits),
        weight: weights[index] as number,
      };
    });
    return { point, grader, witnesses, place, first, outbreak };
  }

  function settle(cell: PlacedCell, weighed: WeighedCell, regionDay: RegionDay): void {
    const layers = layersOf(model, cell, weighed, regionDay);
    const deliveries = weighFarms({ model, tally }, cell, layers, habits);
    result.points.push(...pointsCells(model, layers, deliveries));
    const places = result.regions.get(regionOf(cell.first));
    const place = places?.get(cell.place) ?? { cells: [], notes: [] };
    places?.set(cell.place, place);
    place.cells.push(layers);
    for (const { note } of deliveries) place.notes.push(note);

    if (habits.poor_only || !layers.channels.some(isLeaf)) return;
    const { point, grader } = cell;
    const isPossible = ({ only_with }: Cause): boolean => only_with === null || (only_with === "no_grader" && !grader);
    for (const unit of grader ? [point, grader] : [point]) {
      tally.addOccasions(unit.layer.chain.causes.filter(isPossible), 1);
      tally.addCases(unit.estimates().filter(({ cause }) => isPossible(cause)));
    }
  }

  const graded: Delivery[] = [];
  for (const deliveries of sortedGroups(district.deliveries, regionOf)) {
    const inRegion = deliveries.sort(inOrder).map((each) => observe(each, model.grading, model.catalogue));
    for (const seen of inRegion) if (seen.graded && seen.delivery.grader_id) graded.push(seen.delivery);
    const first = deliveries[0] as Delivery;
    const drivers = driversIn(first);
    result.regions.set(regionOf(first), new Map());
    const region = state.unit("region", regionOf(first));
    const circumstances = { ...farmCircumstances(day, drivers, [], habits), moisture: inRegion.some(hasMoisture) };
    region.advance(circumstances, UNWATCHED_DAYS.region);
    const groups = sortedGroups(inRegion, ({ delivery }) => `${placeOf(delivery)}\n${delivery.grader_id ?? ""}`);
    const cells: PlacedCell[] = [];
    for (const group of groups) {
      cells.push(prepare(group, drivers));
      yield;
    }

    const selection = habits.poor_only ? selectionOf(model, deliveries, region.predict(LOSS, drivers, false)) : null;
    const regionDay = { region, drivers, habits, selection };
    yield* weighRegion(model, cells, regionDay, (cell, weighed) => settle(cell, weighed, regionDay));
  }

  for (const own of sortedGroups(graded.sort(inOrder), ({ grader_id }) => grader_id ?? "")) {
    const first = own[0] as Delivery;
    const id = first.grader_id as string;
    result.graders.push(graderLevel(day, id, state.unit("grader", id), own.length, driversIn(first)));
  }
  return result;
}
