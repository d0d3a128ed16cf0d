import type { Random } from "../domain/random.js";

/** What nobody knows about a real factory, drawn afresh for each season. */
export type World = ReturnType<typeof drawWorld>;

export function drawWorld(random: Random) {
  return {
    usual: {
      coarse: random.between(9, 13),
      banji: random.between(4, 7),
      damaged: random.between(2, 4),
      moisture: random.between(75.5, 79),
    },
    farmSpread: random.between(0.12, 0.22),
    shootsCounted: random.pick([100, 150, 200, 300]),
    moistureNoise: random.between(0.7, 1.3),
    weightNoise: random.between(0.1, 0.2),
    daysBetweenDeliveries: random.between(2, 5),
    effectSize: random.between(0.85, 1.25),
    /** How far weight follows a cause. */
    weightResponse: random.between(0.6, 1.3),
    rainLagDays: random.whole(3, 6),
    rainLagSpread: random.between(1, 1.8),
    /** The share of days that are drier than a damaging one. */
    heavyRainRank: random.between(0.955, 0.98),
    droughtAfterDays: random.whole(6, 11),
    lateHours: random.between(0, 3.5),
    notedShare: random.between(0.45, 0.75),
    wrongNoteShare: random.between(0.05, 0.18),
    recordedEventShare: random.between(0.6, 1),
    blankCellShare: random.between(0, 0.03),
  };
}
