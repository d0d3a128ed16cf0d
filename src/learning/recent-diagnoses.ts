import type { Analysis } from "../domain/analysis.js";
import type { AnalysisFilter } from "../ports/analysis-store.js";
import type { LearningParts } from "./parts.js";

const PAGE = 1000;

/** The latest current diagnoses of deliveries, up to `learning.recent_diagnoses` of them. */
export async function recentDiagnoses(filter: AnalysisFilter, { store, config }: LearningParts): Promise<Analysis[]> {
  const found: Analysis[] = [];
  let cursor: string | undefined;
  do {
    const limit = Math.min(PAGE, config.learning.recent_diagnoses - found.length);
    const page = await store.analyses.list({ ...filter, scope: "deliveries" }, { limit, cursor });
    found.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined && found.length < config.learning.recent_diagnoses);
  return found;
}
