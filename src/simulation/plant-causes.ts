import type { Random } from "../domain/random.js";
import { type Effect, step, swell } from "./effect.js";
import { GRADER_WORDS } from "./grader-words.js";
import type { World } from "./world.js";

export type Plot = { farmer_id: string; effects: Effect[] };

/** Something a clerk may have written down, about one farmer or the whole collection point. */
export type Happening = { kind: string; day: number; farmer_id: string | null };

export type Planting = { random: Random; world: World; days: number; miteWords: readonly string[] };

/** The days on which something begins that happens so many times a year. Some began before the season. */
function onsets({ random, days }: Planting, timesAYear: number, earliest = -15): number[] {
  const all = Array.from({ length: days - earliest }, (_, index) => index + earliest);
  return all.filter(() => random.chance(timesAYear / 365));
}

function disease({ random }: Planting, start: number, words: readonly string[]): Effect {
  return {
    category: "disease",
    change: { damaged: random.between(10, 23), weight: -random.between(0.12, 0.38) },
    strength: swell(start, random.between(7, 15), random.between(10, 28), random.between(1, 9)),
    words,
  };
}

function bruising({ random, world }: Planting, strength: Effect["strength"]): Effect {
  const change = { damaged: random.between(11, 24), moisture: -random.between(0, 1), hours: world.lateHours };
  return { category: "handling", change, strength, words: GRADER_WORDS.handling };
}

export function plantOnFarm(planting: Planting, plot: Plot): Happening[] {
  const { random } = planting;
  const { between, whole } = random;
  const technique = (start: number, change: Effect["change"], words: Effect["words"], days: number): number =>
    plot.effects.push({ category: "technique", change, words, strength: step(start, days) });

  for (const start of onsets(planting, 0.35)) {
    technique(start, { coarse: between(11, 26), weight: between(0, 0.3) }, GRADER_WORDS.coarse, whole(5, 28));
  }
  for (const start of onsets(planting, 0.25)) {
    const change = { banji: between(8, 17), coarse: between(4, 11), weight: between(0, 0.22) };
    technique(start, change, GRADER_WORDS.rounds, whole(7, 28));
  }
  for (const start of onsets(planting, 0.25)) plot.effects.push(bruising(planting, step(start, whole(3, 18))));
  for (const start of onsets(planting, 0.05)) plot.effects.push(disease(planting, start, GRADER_WORDS.blight));
  if (random.chance(0.06)) {
    plot.effects.push({
      category: "soil",
      change: { banji: between(10, 18), coarse: between(0, 4), weight: -between(0.25, 0.55) },
      strength: swell(whole(-20, 50), between(80, 150), 1000, 1),
      words: GRADER_WORDS.soil,
    });
  }
  const prunings = onsets(planting, 0.05, -40);
  for (const day of prunings) {
    technique(day + 30, { coarse: between(6, 13), weight: -between(0.3, 0.7) }, GRADER_WORDS.coarse, whole(20, 45));
  }
  return prunings.map((day) => ({ kind: "pruning", day, farmer_id: plot.farmer_id }));
}

export function plantAtPoint(planting: Planting, plots: Plot[]): Happening[] {
  const { random } = planting;
  const { between, whole } = random;
  const happenings: Happening[] = [];
  const strike = (share: number, effect: () => Effect): void => {
    for (const plot of plots) if (random.chance(share)) plot.effects.push(effect());
  };

  for (const day of onsets(planting, 1.2)) {
    const words = random.chance(0.7) ? GRADER_WORDS.blight : planting.miteWords;
    const spreadDays = whole(10, 30);
    strike(between(0.2, 0.5), () => disease(planting, day + whole(0, spreadDays), words));
    happenings.push({ kind: "outbreak", day, farmer_id: null });
  }
  for (const day of onsets(planting, 4, 0)) {
    const lorry = bruising(planting, step(day, 1));
    strike(between(0.7, 1), () => lorry);
    if (random.chance(0.25)) happenings.push({ kind: "missed_collection", day, farmer_id: null });
  }
  for (const day of onsets(planting, 0.15, 0)) {
    const change = { damaged: between(12, 25), weight: -between(0.3, 0.7) };
    const strength = swell(day - 1, 1, whole(3, 8), whole(5, 12));
    strike(between(0.6, 1), () => ({ category: "weather", change, strength, words: GRADER_WORDS.hail }));
    happenings.push({ kind: "hail", day, farmer_id: null });
  }
  return happenings;
}

/** Cold air pools on this farm after nights that the station calls merely cool, and the burn looks like blight. */
export function frostHollow({ random }: Planting, coolNights: number[]): Effect {
  return {
    category: "weather",
    change: { damaged: random.between(12, 22), weight: -random.between(0.1, 0.25) },
    strength: (day) => (coolNights.some((night) => day > night && day <= night + 5) ? 1 : 0),
    words: ["brown spots", "brown patches on leaf"],
  };
}
