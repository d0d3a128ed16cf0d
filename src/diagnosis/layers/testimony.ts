import type { Catalogue, SymptomMatch } from "../../catalogue/condition.js";
import type { Category } from "../../domain/category.js";
import type { PhotoFinding } from "../../ports/photo-reader.js";
import type { CauseChain } from "./cause-chain.js";
import type { Share } from "./cell-layers.js";
import { SIZES } from "./course.js";
import type { LayeredModel } from "./layered-model.js";

type Suspect = { category: Category | null; condition: string | null };

// Notes are sometimes wrong, so even the plainest one multiplies the odds by no more than this.
const PLAINEST_NOTE = 45;
const PHOTO_WEIGHT = 1.2;
const DENIAL_WEIGHT = 0.6;
// One sound leaf says little about a whole bag.
const SOUND_PHOTO = -0.8;
const PLAIN_FROM_POINTS = 7.5;
const ECHO_WEIGHT = 0.8;
const TYPICAL_FROM = 0.5;
const UNTYPICAL_WEIGHT = 0.3;

/** The strongest sign counts in full, and each further one for much less than the one before. */
function weigh(strengths: number[]): number {
  const logRatio = (strength: number): number => Math.log(1 + PLAINEST_NOTE * strength ** 2.5);
  return strengths
    .sort((a, b) => b - a)
    .reduce((total, strength, index) => total + logRatio(strength) / (index === 0 ? 1 : 2 ** (index + 1)), 0);
}

/** A grader who has counted leaf as coarse, rightly or not, is apt to write that it is. */
function echoOfCount(symptom: string, { symptoms, conditions }: Catalogue): number {
  const isOfCoarseLeaf = (conditions.get("coarse_plucking")?.symptoms[symptom] ?? 0) >= TYPICAL_FROM;
  return isOfCoarseLeaf ? ECHO_WEIGHT * (symptoms.get(symptom)?.points_to.technique ?? 0) : 0;
}

function weighWords(words: SymptomMatch, { category, condition }: Suspect, catalogue: Catalogue): number {
  if (category === null) return 0;
  // "Wet leaf" is no witness to a drought. Other categories' conditions are told apart later, by the words alone.
  const particular = category === "weather";
  const pointing = (symptom: string): number => {
    if (category === "measurement") return echoOfCount(symptom, catalogue);
    const strength = catalogue.symptoms.get(symptom)?.points_to[category] ?? 0;
    const typical = catalogue.conditions.get(condition ?? "")?.symptoms[symptom] ?? 0;
    return particular && typical < TYPICAL_FROM ? UNTYPICAL_WEIGHT * strength : strength;
  };
  return weigh(words.present.map(pointing)) + Math.log(1 - DENIAL_WEIGHT * Math.max(0, ...words.absent.map(pointing)));
}

// Graders write the same few things again and again.
const weighed = new WeakMap<SymptomMatch, Map<Suspect, number>>();
const weighedForChains = new WeakMap<SymptomMatch, Map<CauseChain, number[]>>();

/** The log of how much likelier a grader's words are if this cause acted. */
export function wordEvidence(words: SymptomMatch, suspect: Suspect, catalogue: Catalogue): number {
  const known = weighed.get(words) ?? new Map<Suspect, number>();
  let evidence = known.get(suspect);
  if (evidence === undefined) {
    evidence = weighWords(words, suspect, catalogue);
    weighed.set(words, known.set(suspect, evidence));
  }
  return evidence;
}

/**
 * For each of a chain's causes, the likelihood ratio of the grader's words. Words that a shared cause accounts for, as
 * "coarse leaf" is by a harsh grader, say that much less about the farm.
 */
export function wordRatios(
  model: LayeredModel,
  chain: CauseChain,
  words: SymptomMatch,
  shares: readonly Share[],
): readonly number[] {
  const ratioFor = (suspect: Suspect): number => Math.exp(wordEvidence(words, suspect, model.catalogue));
  const known = weighedForChains.get(words) ?? new Map<CauseChain, number[]>();
  if (!known.has(chain)) weighedForChains.set(words, known.set(chain, chain.causes.map(ratioFor)));
  const alone = known.get(chain) as number[];

  let otherwise = 1;
  for (const { id, probability } of shares) {
    const entry = model.entry(id);
    if (entry) otherwise += probability * Math.max(0, ratioFor(entry) - 1);
  }
  return otherwise === 1 ? alone : alone.map((ratio) => (ratio < 1 ? ratio : 1 + (ratio - 1) / otherwise));
}

const NOTICED = SIZES.map((size) => Math.min(1, (size / PLAIN_FROM_POINTS) ** 2));

/** A slight cause leaves little for a grader to remark on. `step` is the place of its size in `SIZES`. */
export const ratioAtSize = (ratio: number, step: number): number => 1 + (ratio - 1) * (NOTICED[step] as number);

/** The log likelihood ratio of photos. They are of one farm's leaf, so each further one adds less. */
export function photoEvidence(
  photos: readonly PhotoFinding[],
  category: Category | null,
  catalogue: Catalogue,
): number {
  const showing = (wanted: Category | null): number[] =>
    photos.flatMap(({ label, confidence }) =>
      label !== null && catalogue.causeOfLabel(label) === wanted ? [confidence] : [],
    );
  if (category === null || photos.length === 0) return 0;
  const evidence = PHOTO_WEIGHT * weigh(showing(category));
  return evidence === 0 && category === "disease" ? SOUND_PHOTO * Math.sqrt(showing(null).length) : evidence;
}
