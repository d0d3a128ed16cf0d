import type { Belief } from "./statistics.js";

/** `loss` is 100 less the quality figure, so that all four leaf figures rise as leaf gets worse. */
export const LEAF_CLASSES = ["coarse", "banji", "damaged"] as const;
export const SHARED_FIGURES = [...LEAF_CLASSES, "loss", "moisture", "log_weight"] as const;

export type LeafClass = (typeof LEAF_CLASSES)[number];
export type SharedFigure = (typeof SHARED_FIGURES)[number];
export type Figure = SharedFigure | "hour";

export function byFigure<T>(value: (figure: SharedFigure) => T): Record<SharedFigure, T> {
  return {
    coarse: value("coarse"),
    banji: value("banji"),
    damaged: value("damaged"),
    loss: value("loss"),
    moisture: value("moisture"),
    log_weight: value("log_weight"),
  };
}

/** How a cause shifts each figure: what is expected, and how far from that it may be. */
export type Signature = Record<Figure, Belief>;

type Shifts = Partial<Record<Exclude<Figure, "loss">, [mean: number, deviation: number]>>;

/** A figure left out may still move a little, since the leaf classes share one sample. */
export function signature(shifts: Shifts): Signature {
  const belief = (figure: keyof Shifts, slack: number): Belief => {
    const [mean, deviation] = shifts[figure] ?? [0, slack];
    return { mean, variance: deviation ** 2 };
  };
  const classes = { coarse: belief("coarse", 1), banji: belief("banji", 0.8), damaged: belief("damaged", 0.7) };
  return {
    ...classes,
    loss: combined([classes.coarse, classes.banji, classes.damaged]),
    moisture: belief("moisture", 0.2),
    log_weight: belief("log_weight", 0.03),
    hour: belief("hour", 0),
  };
}

export function combined(parts: Belief[]): Belief {
  const total = { mean: 0, variance: 0 };
  for (const part of parts) {
    total.mean += part.mean;
    total.variance += part.variance;
  }
  return total;
}

/** Where a factory has no class for damaged leaf, it is counted with the coarse. */
export function withoutDamagedClass(shifts: Signature): Signature {
  return { ...shifts, coarse: combined([shifts.coarse, shifts.damaged]), damaged: { mean: 0, variance: 0 } };
}
