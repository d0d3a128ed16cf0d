import type { Sababu } from "../app/open-sababu.js";
import type { Analysis } from "../domain/analysis.js";
import type { Category } from "../domain/category.js";
import type { FeedbackInput } from "../learning/feedback.js";

type Truth = ReadonlyMap<string, Category[]>;

const MOST_REVIEWS = 120;
const ONE_IN = 7;

/** A reviewer who knows the planted causes. Without them, one who confirms only what is nearly certain. */
function reviewOf({ diagnosis, source_events }: Analysis, truth: Truth | undefined): FeedbackInput | null {
  if (!diagnosis) return null;
  if (!truth) return diagnosis.confidence >= 0.9 ? { action: "confirm" } : null;
  const planted = source_events.flatMap((delivery) => truth.get(delivery) ?? []);
  if (planted.some((cause) => cause === diagnosis.category)) return { action: "confirm" };
  return planted[0] ? { action: "correct", correct_category: planted[0] } : { action: "correct", no_problem: true };
}

/** Reviews a spread of the diagnoses, and lets the weekly job learn what it can from them. */
export async function addDemoReviews(sababu: Sababu, truth: Truth | undefined, signal: AbortSignal): Promise<void> {
  const { items } = await sababu.store.analyses.list(
    { scope: "deliveries", status: "diagnosed" },
    { limit: MOST_REVIEWS * ONE_IN },
  );
  for (const [index, analysis] of items.filter((_, position) => position % ONE_IN === ONE_IN - 1).entries()) {
    const review = reviewOf(analysis, truth);
    if (!review) continue;
    const name = `Simulated agronomist ${(index % 2) + 1}`;
    const basis = index % 3 === 0 ? "field" : "desk";
    await sababu.learning.giveFeedback(
      analysis.id,
      { ...review, basis },
      { name, role: "agronomist", factory_id: null, site: null },
    );
  }
  await sababu.learning.runWeekly({ signal });
}
