import type { DaySummary } from "../../domain/day-summary.js";
import { byFigure, LEAF_CLASSES, type SharedFigure, type Signature, signature, withoutDamagedClass } from "./figure.js";
import { MEDIAN_INEFFICIENCY, type RegionNormal } from "./region-normal.js";
import { type Belief, clamp, logDensity, shares, sum, updated } from "./statistics.js";
import { spreadIn } from "./summarise-day.js";
import type { Exposure } from "./weather-exposure.js";

/** `unexplained` is a fall that the region shares with no weather to match; `local` is damage that is not weather's. */
export type RegionStateKind = "quiet" | "local" | "wet" | "dry" | "cold" | "heat" | "unexplained";

/** One account of a region's day: how likely it is, and where it puts the middle farm. */
export type RegionState = {
  kind: RegionStateKind;
  probability: number;
  shift: Record<SharedFigure, Belief>;
};

const NO_SHIFT = { mean: 0, variance: 0 };

const SIGNATURES: [RegionStateKind, Signature][] = [
  ["quiet", { ...byFigure(() => NO_SHIFT), hour: NO_SHIFT }],
  ["local", signature({ damaged: [12, 7] })],
  ["wet", signature({ coarse: [5, 4], damaged: [3.5, 3], moisture: [2, 1.5], log_weight: [0, 0.08] })],
  ["dry", signature({ coarse: [1, 2], banji: [7, 4.5], moisture: [-1.6, 1.3], log_weight: [-0.12, 0.12] })],
  [
    "cold",
    signature({ coarse: [1, 3], banji: [1.5, 3], damaged: [10, 6.5], moisture: [0, 1.2], log_weight: [-0.1, 0.15] }),
  ],
  ["heat", signature({ coarse: [1.5, 3], banji: [3.5, 3.5], damaged: [4, 4.5], moisture: [-1.5, 1.5] })],
  ["unexplained", signature({ coarse: [6, 7], banji: [3, 5], damaged: [1, 2.5], moisture: [0, 1.5] })],
];

export const isWeather = (kind: RegionStateKind): boolean => kind !== "quiet" && kind !== "local";

/** The odds of each state against a quiet day, from the weather record alone. An unknown day keeps the base rate. */
function priorOdds(kind: RegionStateKind, exposure: Exposure, summary: DaySummary | undefined): number {
  const { strain, rain_known, temperature_known, sensitivity } = exposure;
  const odds = (force: number, known: number, unseen: number, seen: number): number =>
    sensitivity * (seen + unseen * (1 - known) + 1.5 * force ** 1.5);
  switch (kind) {
    case "quiet":
      return 1;
    case "local":
      // Where the region is one collection point, one lorry can spoil all of it.
      return (summary?.collection_points ?? 0) <= 1 ? 0.012 : 0.002;
    case "wet":
      return odds(Math.max(strain.wet, strain.humid * 0.15), rain_known, 0.04, 0.004);
    case "dry":
      return odds(strain.dry, rain_known, 0.04, 0.004);
    case "cold":
      return odds(strain.cold, temperature_known, 0.002, 0.0002);
    case "heat":
      return odds(strain.heat, temperature_known, 0.001, 0.0002);
    case "unexplained":
      return 0.002;
  }
}

/**
 * The day's median as it would be without the one farmer who pulls it furthest from normal.
 * So nobody's own bags can pass for the region's, and one reading serves every farmer.
 */
function neighboursShow(summary: DaySummary | undefined, figure: SharedFigure, normal: RegionNormal): Belief | null {
  const spread = summary && figure !== "log_weight" ? spreadIn(summary, figure) : undefined;
  if (!spread || spread[0] < 2) return null;
  const [count, , lower, middle, upper] = spread;
  const { quiet_day, spread: deviation } = normal.figures[figure];
  const pull = ((middle > quiet_day ? middle - lower : upper - middle) * 2) / (count - 1);
  const offset = Math.sign(middle - quiet_day) * Math.max(0, Math.abs(middle - quiet_day) - pull);
  return { mean: offset, variance: (MEDIAN_INEFFICIENCY * deviation ** 2) / (count - 1) };
}

/** Where only poor bags are recorded, a bad day shows in how many there are. */
function crowdEvidence(summary: DaySummary | undefined, { poor_only, usual_farmers: usual }: RegionNormal): number {
  if (!poor_only || usual === null || !summary) return 0;
  return clamp(0.6 * ((summary.farmers - 1) * Math.log(3) - 2 * usual), -3, 6);
}

export function regionStates(
  summary: DaySummary | undefined,
  normal: RegionNormal,
  exposure: Exposure,
  yesterday: RegionState[] = [],
): RegionState[] {
  const seen = byFigure((figure) => neighboursShow(summary, figure, normal));
  // The loss is the sum of the classes, so it is evidence only in their absence.
  const classes = LEAF_CLASSES.filter((figure) => seen[figure]);
  const byClass = classes.length === (normal.no_damaged_class ? 2 : 3);
  const telling: SharedFigure[] = [...(byClass || !seen.loss ? classes : ["loss" as const]), "moisture"];

  const states = SIGNATURES.map(([kind, stated]) => {
    const expected = normal.no_damaged_class ? withoutDamagedClass(stated) : stated;
    const lingering = kind === "quiet" ? 0 : (yesterday.find((state) => state.kind === kind)?.probability ?? 0);
    let logWeight = Math.log(priorOdds(kind, exposure, summary) + (kind === "local" ? 0.2 : 1.5) * lingering);
    if (isWeather(kind)) logWeight += crowdEvidence(summary, normal);

    const shift = byFigure((figure): Belief => {
      const { centre, wobble } = normal.figures[figure];
      const shown = seen[figure];
      if (figure === "log_weight") return expected[figure];
      const selected = normal.poor_only && figure !== "moisture";
      const prior = {
        // Poor bags are high in some class on any day, so a bad day adds less to them.
        mean: expected[figure].mean * (selected ? 0.5 : 1),
        variance: expected[figure].variance + centre.variance + wobble ** 2,
      };
      if (shown && telling.includes(figure)) {
        logWeight += logDensity(shown.mean - prior.mean, prior.variance + shown.variance);
      }
      if (selected)
        return {
          mean: isWeather(kind) ? expected[figure].mean : 0,
          variance: expected[figure].variance + centre.variance,
        };
      // Damage that is not the weather's stays in each farm's own figures, for the farm's causes to explain.
      if (kind === "local" && expected[figure].mean > 0) return { mean: 0, variance: centre.variance + wobble ** 2 };
      return shown ? updated(prior, shown) : prior;
    });
    if (byClass) shift.loss.mean = sum(classes, (figure) => shift[figure].mean);
    return { kind, logWeight, shift };
  });

  const probabilities = shares(states.map((state) => state.logWeight));
  return states.map(({ kind, shift }, index) => ({ kind, probability: probabilities[index] ?? 0, shift }));
}
