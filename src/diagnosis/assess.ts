import type { Catalogue } from "../catalogue/condition.js";
import type { ReasoningSettings } from "../config/reasoning-settings.js";
import type { Evidence } from "../domain/analysis.js";
import { byCategory, CATEGORIES, type Category } from "../domain/category.js";
import { scoreCategories, type TriageVersion } from "../domain/triage-version.js";
import type { Assessment } from "./analyzer.js";
import type { DiagnosisContext } from "./context.js";
import { type Comparison, compare } from "./evidence/compare.js";
import { fieldEvent, graderNoted, ownFigure, photosShow, weatherEvent, weatherOtherwise } from "./evidence/describe.js";
import type { FarmDay } from "./evidence/farm-day.js";
import { featuresOf } from "./evidence/features.js";
import { LEAF_CLASSES } from "./evidence/figure.js";
import { greatest, rounded, sum } from "./evidence/statistics.js";
import { photoEvidence } from "./evidence/testimony.js";
import { type Account, weighCauses } from "./evidence/weigh-causes.js";

// A fall that the whole region shares is not a farmer's doing, but with no event on record weather is only likely.
const UNEXPLAINED_SHARE = 0.78;
// A lorry's count says nothing of any one farm on it.
const LORRY_COUNT_SHARE = 0.45;
// Nor does one farm's score say that it was the weather, with no record, neighbour or note to bear it out.
const UNWITNESSED_SHARE = 0.45;

function isUnwitnessed({ region }: DiagnosisContext, { figures, symptoms }: FarmDay): boolean {
  const unclassed = LEAF_CLASSES.every((figure) => figures[figure] === null) && figures.moisture === null;
  const alone = (region.summary?.graded ?? 0) <= 1;
  return (
    unclassed &&
    alone &&
    symptoms.length === 0 &&
    region.exposure.rain_known === 0 &&
    region.exposure.events.length === 0
  );
}

function heldBack(category: Category, account: Account, context: DiagnosisContext, today: FarmDay): number {
  if (category === "weather" && account.course === null && isUnwitnessed(context, today)) return UNWITNESSED_SHARE;
  if (account.kind === "unexplained") return UNEXPLAINED_SHARE;
  const oneFarm = category === "technique" || category === "soil" || account.kind === "rough_handling";
  return today.lorry_count && oneFarm ? LORRY_COUNT_SHARE : 1;
}

/** The lead figure is named for what it is: primary leaf, a score or a grade. */
function qualityLine({ deliveries, window }: DiagnosisContext, loss: Comparison): Evidence {
  const whose = window.at(-1)?.lorry_count ? " in the collection point's count" : "";
  if (deliveries.some((each) => each.primary_percentage !== null)) return ownFigure(loss, `Primary leaf${whose}`);
  if (deliveries.some((each) => each.quality_score !== null)) return ownFigure(loss, `The quality score${whose}`);
  const graded = deliveries.some((each) => each.grade !== null);
  return {
    kind: "quality",
    text: graded ? "The leaf was given a poor grade, with no count" : "The leaf was reported as poor, with no figure",
  };
}

function observe(context: DiagnosisContext, today: FarmDay, comparisons: Comparison[], notes: Evidence[]): Evidence[] {
  const { exposure } = context.region;
  const loss = comparisons.find(({ figure }) => figure === "loss");
  const events = exposure.events.filter((event) => event.passed).slice(0, 3);
  return [
    ...(loss ? [qualityLine(context, loss)] : []),
    ...comparisons.filter((each) => each !== loss).map((each) => ownFigure(each)),
    ...(events.length > 0 ? events.map(weatherEvent) : [weatherOtherwise(exposure)]),
    ...context.field_events.slice(-3).map((event) => fieldEvent(event, today.day)),
    ...notes,
    ...photosShow(context.photos),
  ];
}

export function assess(
  context: DiagnosisContext,
  version: TriageVersion,
  settings: ReasoningSettings,
  catalogue: Catalogue,
): Assessment {
  const today = context.window.at(-1) as FarmDay;
  const { probabilities: weighed, accounts, chance } = weighCauses(context, today, catalogue);
  const probabilities = byCategory(
    (category) => weighed[category] * heldBack(category, accounts[category], context, today),
  );
  const leader = greatest(CATEGORIES, (category) => probabilities[category]) as Category;
  const troubleDays = probabilities[leader] >= 0.5 ? (accounts[leader].course?.days ?? 0) : 0;
  // A drift as old as the record has no time before it, so its first weeks stand for the normal.
  const firstWeeks = (context.history[Math.min(5, context.history.length - 1)]?.day ?? 0) + 1;
  const comparisons = compare(context, today, Math.max(today.day - troubleDays, leader === "soil" ? firstWeeks : 0));
  const symptoms = [...new Set(context.window.flatMap((day) => day.symptoms))];
  const photoDisease = photoEvidence(context.photos, catalogue).disease;
  const features = featuresOf({
    context,
    probabilities,
    comparisons,
    symptoms,
    photoDisease,
    settings: settings.weather,
  });
  const scored = scoreCategories(features, version.weights);
  return {
    features,
    probabilities: byCategory((category) => rounded(scored[category], 3)),
    chance: rounded(chance, 3),
    symptoms,
    observations: observe(context, today, comparisons, graderNoted(symptoms, catalogue)),
    accounts,
    comparisons,
    graded_before: sum(context.history, (day) => Number(day.figures.loss !== null)),
  };
}
