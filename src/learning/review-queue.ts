import type { Analysis } from "../domain/analysis.js";
import { groupBy } from "../domain/group-by.js";
import { SEVERITIES, severityRank } from "../domain/severity.js";
import type { Records } from "../ports/records.js";
import type { Store } from "../ports/store.js";
import { circumstancesOf } from "./circumstances.js";
import { digest } from "./digest.js";
import { percent } from "./intervals.js";
import { likeliestCause } from "./likeliest-cause.js";
import type { LearningParts } from "./parts.js";
import { recentDiagnoses } from "./recent-diagnoses.js";
import type { QueueItem } from "./reports.js";
import type { VersionBook } from "./version-book.js";

const UNSURE = 0.3;
const MANY = 3;

/** The diagnoses that have been drawn into the random sample. */
export function randomDraws(store: Store): Records<{ id: string }> {
  return store.records("review_draws");
}

function kindOf({ factory_id, region_id, status, diagnosis, features }: Analysis): string {
  return JSON.stringify([factory_id, region_id, status, diagnosis?.condition, circumstancesOf(features)]);
}

/** Each part runs from 0 to about 1. */
function appraise(analysis: Analysis, alike: number, contested: boolean): QueueItem {
  const { diagnosis, status } = analysis;
  const severe = diagnosis ? severityRank(diagnosis.severity) / (SEVERITIES.length - 1) : 0;
  const unsure = diagnosis
    ? Math.min(1, 2 * (1 - diagnosis.confidence))
    : status === "within_normal_variation"
      ? 0.1
      : 1;
  const reasons = [
    severe > 0.5 && `${diagnosis?.severity} severity`,
    unsure > 2 * UNSURE && (diagnosis ? `only ${percent(diagnosis.confidence)} sure` : "no cause was found"),
    alike >= MANY && `stands for ${alike} alike`,
    contested && "the candidate version disagrees",
  ].filter((reason) => reason !== false);
  const worth = (0.1 + severe + unsure + (contested ? 1 : 0)) * (1 + Math.log(alike));
  return { analysis, worth, reasons, alike, random: false };
}

/**
 * Walks the diagnoses in an order that owes nothing to their content, until it has `count` to review. Those that
 * were reviewed already join the sample too: leaving them out would leave only the dull ones.
 */
async function draw(pool: Analysis[], count: number, store: Store): Promise<Analysis[]> {
  const shuffled = pool
    .map((analysis) => ({ analysis, lot: digest(analysis.id) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1));
  const sample: Analysis[] = [];
  const open: Analysis[] = [];
  for (const { analysis } of shuffled) {
    if (open.length >= count) break;
    sample.push(analysis);
    if (analysis.feedback.length === 0) open.push(analysis);
  }
  await randomDraws(store).put(...sample.map(({ id }) => ({ id })));
  return open;
}

/** Unreviewed diagnoses, by what a review is worth, with randomly drawn ones spread among them. */
export async function reviewQueue(
  { limit = 20, factory_id }: { limit?: number; factory_id?: string },
  book: VersionBook,
  parts: LearningParts,
): Promise<QueueItem[]> {
  const pool = await recentDiagnoses({ factory_id }, parts);
  const candidate = await book.candidate();
  const current = await book.triage((await book.state()).active);
  const contested = ({ features }: Analysis): boolean =>
    !!candidate &&
    !!features &&
    likeliestCause(features, current.weights) !== likeliestCause(features, candidate.weights);

  const ranked = [...groupBy(pool, kindOf).values()].flatMap((alike) => {
    const open = alike.filter((analysis) => analysis.feedback.length === 0);
    const items = open
      .map((analysis) => appraise(analysis, alike.length, contested(analysis)))
      .sort((a, b) => b.worth - a.worth);
    // Each review of a kind teaches less than the one before.
    const reviewed = alike.length - open.length;
    return items.map((item, index) => ({
      ...item,
      worth: Number((item.worth / Math.sqrt(1 + reviewed + index)).toFixed(3)),
    }));
  });
  ranked.sort((a, b) => b.worth - a.worth);

  const size = Math.min(limit, ranked.length);
  const drawn = await draw(pool, Math.round(size * parts.config.learning.random_share), parts.store);
  const queue = ranked.filter((item) => !drawn.includes(item.analysis)).slice(0, size - drawn.length);
  for (const [index, analysis] of drawn.entries()) {
    const item = ranked.find((each) => each.analysis === analysis);
    const place = Math.floor(((index + 0.5) * size) / drawn.length);
    if (item) queue.splice(place, 0, { ...item, random: true, reasons: ["drawn at random, to measure accuracy"] });
  }
  return queue;
}
