import type { Category } from "../../domain/category.js";
import type { Course, FarmCause } from "./farm-causes.js";
import { isLeaf, type Series } from "./farm-series.js";
import { combined, type Figure, type Signature, withoutDamagedClass } from "./figure.js";
import { type Belief, logistic } from "./statistics.js";

/** What the figures say of one cause. Odds are against nothing being wrong, and may be astronomical. */
export type Fit = {
  cause: FarmCause;
  log_odds: number;
  /** The probability, if the cause is there, that it has done enough by today to count. */
  material: number;
  /** The likeliest course, and under it today's shift in each figure and the points of leaf lost. */
  course: Course;
  shifts: Partial<Record<Figure, number>>;
  lost: number;
};

/** The log of how much likelier the grader's notes are, given a cause of this category and this age. */
export type Testimony = (category: Category, span: number) => number;

/** A series' least-squares estimate of a shift, as its precision and its precision times its size. */
type Projection = { precision: number; pull: number; surprise: number };

// A cause that raises a figure by less cannot account for a high one.
const RAISES_FROM_POINTS = 5;
const NEGLIGIBLE_LOG_ODDS = 16;

export const strengthAt = ({ span, rise }: Course, age: number): number =>
  age + rise <= span ? 1 : age >= span ? 0 : (span - age) / rise;

/** A cause counts once it costs a few points of primary leaf. */
export const materiality = (pointsLost: number): number => logistic((pointsLost - 3.2) / 0.8);

function projector(series: Series): (course: Course) => Projection {
  let weight = 1 / series.individuality;
  let total = 0;
  for (const point of series.points) {
    weight += point.precision;
    total += point.precision * point.offset;
  }
  // Sound farms wander a little too, so no run of bags, however long, fixes a shift more finely than this.
  const wander = (0.3 * series.noise) ** 2;
  return (course) => {
    let reach = 0;
    let squares = 0;
    let product = 0;
    let explained = 0;
    for (const { age, offset, precision, surprise } of series.points) {
      if (age >= course.span) break;
      const strength = strengthAt(course, age);
      reach += precision * strength;
      squares += precision * strength * strength;
      product += precision * strength * offset;
      if (surprise > 0) explained += surprise * Math.min(1, 3 * strength);
    }
    // The farm's own normal is unknown, and is integrated out here.
    const precision = squares - (reach * reach) / weight;
    const damping = 1 + precision * wander;
    return {
      precision: precision / damping,
      pull: (product - (reach * total) / weight) / damping,
      surprise: explained,
    };
  };
}

/** Neither of the last two counts was above the farm's normal by more than a count's own error. */
export function isQuiet({ points, usual, noise }: Series): boolean {
  return (points[0]?.offset ?? 0) < usual + 0.5 * noise && (points[1]?.offset ?? usual) < usual + 2 * noise;
}

function expectedIn(series: Series, signature: Signature): Belief {
  return series.figure === "loss"
    ? combined(series.stands_for.map((figure) => signature[figure]))
    : signature[series.figure];
}

const shiftGiven = ({ mean, variance }: Belief, { precision, pull }: Projection): number =>
  (mean + pull * variance) / (1 + precision * variance);

/** Weighs each cause over every course that it may have run and every size that it may have. */
export function fitCauses(causes: FarmCause[], all: Series[], testimony: Testimony, noDamagedClass: boolean): Fit[] {
  const projectors = all.map(projector);
  const projected = new Map<Course, Projection[]>();
  const project = (course: Course): Projection[] => {
    const projections = projected.get(course) ?? projectors.map((each) => each(course));
    projected.set(course, projections);
    return projections;
  };

  return causes.map((cause) => {
    const signature = noDamagedClass ? withoutDamagedClass(cause.signature) : cause.signature;
    const terms = all.map((series, index) => ({
      index,
      leaf: isLeaf(series.figure),
      prior: expectedIn(series, signature),
    }));
    let best = { course: { span: 0, rise: 1 }, logOdds: Number.NEGATIVE_INFINITY, lost: 0 };
    let total = 0;
    let material = 0;
    const raised = terms.filter(({ leaf, prior }) => leaf && prior.mean >= RAISES_FROM_POINTS);
    const ruledOut =
      raised.length > 0 &&
      raised.every(({ index }) => isQuiet(all[index] as Series)) &&
      testimony(cause.category, 0) < 1;
    // Most causes are ruled out at a glance, and then one course is enough to show it.
    for (const { course, odds } of ruledOut ? cause.courses.slice(0, 1) : cause.courses) {
      const projections = project(course);
      let exponent = 0;
      let widening = 1;
      let lost = 0;
      for (const { index, leaf, prior } of terms) {
        const projection = projections[index] as Projection;
        const { precision, pull } = projection;
        const factor = 1 + precision * prior.variance;
        exponent += (pull * pull * prior.variance + 2 * pull * prior.mean - precision * prior.mean ** 2) / (2 * factor);
        widening *= factor;
        if (leaf && prior.mean >= RAISES_FROM_POINTS) exponent += projection.surprise;
        if (leaf) lost += shiftGiven(prior, projection) * strengthAt(course, 0);
      }
      const logOdds =
        exponent + Math.log(Math.max(odds, 1e-12) / Math.sqrt(widening)) + testimony(cause.category, course.span);
      if (logOdds > best.logOdds) {
        const rescale = Math.exp(best.logOdds - logOdds);
        total *= rescale;
        material *= rescale;
        best = { course, logOdds, lost };
      }
      if (logOdds < best.logOdds - NEGLIGIBLE_LOG_ODDS) continue;
      const weight = Math.exp(logOdds - best.logOdds);
      total += weight;
      material += weight * materiality(lost);
    }

    const shifts: Fit["shifts"] = {};
    for (const [index, projection] of project(best.course).entries()) {
      const series = all[index] as Series;
      shifts[series.figure] = shiftGiven(expectedIn(series, signature), projection) * strengthAt(best.course, 0);
    }
    const { course, lost } = best;
    return { cause, log_odds: best.logOdds + Math.log(total), material: material / total, course, shifts, lost };
  });
}

/** The series as they would be without this cause, so that a second one can be looked for. */
export function withoutCause(all: Series[], { course, shifts }: Fit): Series[] {
  return all.map((series) => {
    const full = (shifts[series.figure] ?? 0) / strengthAt(course, 0);
    const points = series.points.map(({ age, offset, precision, surprise }) => {
      const shift = full * strengthAt(course, age);
      // A cause's strength varies from bag to bag, and what it leaves behind is no sign of another.
      const loosened = 1 / (1 / precision + (0.25 * shift) ** 2);
      return { age, offset: offset - shift, precision: loosened, surprise: shift > series.noise ? 0 : surprise };
    });
    return { ...series, points };
  });
}
