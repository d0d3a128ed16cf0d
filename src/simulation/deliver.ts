import type { Category } from "../domain/category.js";
import type { Random } from "../domain/random.js";
import type { Change, Effect } from "./effect.js";
import { GRADER_WORDS } from "./grader-words.js";
import type { World } from "./world.js";

export type Bag = {
  day: number;
  hour: number;
  weight_kg: number;
  coarse: number;
  banji: number;
  damaged: number;
  moisture: number;
  note: string | null;
  /** Largest first. */
  causes: Category[];
};

/** A cause counts as planted when it costs a bag at least this many points of primary leaf. */
const PLANTED_FROM_POINTS = 4;
const ANY_WORDS = Object.values(GRADER_WORDS).flat();

const leafLost = (change: Change): number => (change.coarse ?? 0) + (change.banji ?? 0) + (change.damaged ?? 0);

/** Sorts a sample of shoots into classes one at a time, so that a count can be poor by chance alone. */
function countShoots(random: Random, shoots: number, coarse: number, banji: number, damaged: number) {
  const counted = { coarse: 0, banji: 0, damaged: 0 };
  for (let shoot = 0; shoot < shoots; shoot++) {
    const draw = random.between(0, 100);
    if (draw < coarse) counted.coarse += 100 / shoots;
    else if (draw < coarse + banji) counted.banji += 100 / shoots;
    else if (draw < coarse + banji + damaged) counted.damaged += 100 / shoots;
  }
  return counted;
}

function noteFor(random: Random, world: World, main: Effect | undefined): string | null {
  if (!random.chance(main ? world.notedShare : 0.03)) return null;
  return random.pick(main && !random.chance(world.wrongNoteShare) ? main.words : ANY_WORDS);
}

/** One farm's bags over the season. `crop` is the region's log yield on a day. */
export function deliver(random: Random, world: World, effects: Effect[], days: number, crop: (day: number) => number) {
  const own = (usual: number): number => usual * Math.exp(random.normal(0, world.farmSpread));
  const usual = { coarse: own(world.usual.coarse), banji: own(world.usual.banji), damaged: own(world.usual.damaged) };
  const usualWeight = random.normal(3, 0.45);
  const usualHour = random.between(10, 13.5);
  const usualMoisture = random.normal(world.usual.moisture, 0.3);
  const exposure = random.between(0.7, 1.3);
  const gap = world.daysBetweenDeliveries * random.between(0.7, 1.4);
  const firstDay = random.chance(0.05) ? random.whole(0, days - 1) : random.whole(0, Math.floor(gap));

  const bags: Bag[] = [];
  let wander = 0;
  for (let day = firstDay; day < days; day += random.chance(0.04) ? 0 : Math.ceil(gap * random.between(0.3, 1.4))) {
    const acting = effects
      .map((effect) => {
        const strength = effect.strength(day) * (effect.category === "weather" ? exposure : 1);
        return { effect, force: strength && strength * world.effectSize * random.between(0.85, 1.15) };
      })
      .filter(({ force }) => force > 0);
    const total = (name: keyof Change): number =>
      acting.reduce((sum, { effect, force }) => sum + (effect.change[name] ?? 0) * force, 0);
    const planted = acting
      .map(({ effect, force }) => ({ effect, lost: leafLost(effect.change) * force }))
      .filter(({ lost }) => lost >= PLANTED_FROM_POINTS)
      .sort((a, b) => b.lost - a.lost)
      .map(({ effect }) => effect);
    wander = 0.7 * wander + random.normal(0, 0.6);
    const weight = usualWeight + crop(day) + total("weight") * world.weightResponse;
    bags.push({
      day,
      hour: Math.min(20, Math.max(7, random.normal(usualHour + total("hours"), 1.4))),
      weight_kg: Math.exp(random.normal(weight, world.weightNoise)),
      ...countShoots(
        random,
        world.shootsCounted,
        usual.coarse + wander + total("coarse"),
        usual.banji + total("banji"),
        usual.damaged + total("damaged"),
      ),
      moisture: random.normal(usualMoisture + total("moisture"), world.moistureNoise),
      note: noteFor(random, world, planted[0]),
      causes: [...new Set(planted.map((effect) => effect.category))],
    });
  }
  return bags;
}
