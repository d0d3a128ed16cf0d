import type { Picture } from "../../diagnosis/picture.js";
import type { Analysis } from "../../domain/analysis.js";
import type { Caller } from "../../domain/caller.js";
import { dayOf } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import type { Episode } from "../../domain/episode.js";
import { standardOn } from "../../domain/grading.js";
import { contactsOf, type DiagnosisRow, rowsOf } from "../../insights/diagnosis-rows.js";
import { episodeById } from "../../insights/episodes/find-episodes.js";
import type { ViewParts } from "../../insights/view-parts.js";
import type { AnalysisStore } from "../../ports/analysis-store.js";
import { analysisFor } from "../read-analyses.js";

export type DiagnosisView = {
  analysis: Analysis;
  farmer_name: string | null;
  deliveries: Delivery[];
  picture: Picture | null;
  poor_primary_below: number;
  /** The diagnoses that this one rests on or continues. */
  related: DiagnosisRow[];
  related_total: number;
  episode: Episode | null;
};

type Parts = ViewParts & { picture(analysis: Analysis): Promise<Picture | null> };

const MOST_RELATED = 200;

async function currentForm(analyses: AnalysisStore, id: string): Promise<Analysis | null> {
  const analysis = await analyses.get(id);
  return analysis?.superseded_by ? currentForm(analyses, analysis.superseded_by) : analysis;
}

async function relatedTo(analysis: Analysis, analyses: AnalysisStore): Promise<{ items: Analysis[]; total: number }> {
  const { scope, factory_id, farmer_id, region_id, collection_point_id, window, related_analyses } = analysis;
  if (scope === "deliveries" || related_analyses.length > 0) {
    const named = await Promise.all(related_analyses.slice(0, MOST_RELATED).map((id) => currentForm(analyses, id)));
    const items = named.filter((each) => each !== null).sort((a, b) => b.window.to.localeCompare(a.window.to));
    return { items, total: items.length + Math.max(0, related_analyses.length - MOST_RELATED) };
  }
  const where = {
    farmer: { farmer_id: farmer_id ?? undefined },
    collection_point: { collection_point_id: collection_point_id ?? undefined },
    region: { region_id: region_id ?? undefined },
  }[scope];
  const filter = { factory_id, ...where, scope: "deliveries", from: dayOf(window.from), to: dayOf(window.to) } as const;
  const [all] = await analyses.tally(filter, []);
  return { items: (await analyses.list(filter, { limit: MOST_RELATED })).items, total: all?.count ?? 0 };
}

export async function readDiagnosis(parts: Parts, id: string, caller: Caller): Promise<DiagnosisView> {
  const { season, analyses } = parts;
  const analysis = await analysisFor(analyses, caller, id);
  const found = await Promise.all(analysis.source_events.map((each) => season.delivery(analysis.factory_id, each)));
  const contacts = contactsOf(season);
  const related = await relatedTo(analysis, analyses);
  return {
    analysis,
    farmer_name: (await contacts(analysis)).name,
    deliveries: found.filter((delivery) => delivery !== null),
    picture: await parts.picture(analysis),
    poor_primary_below: standardOn(parts.config.grading, analysis.window.to).poor_primary_below,
    episode: analysis.episode_id === null ? null : ((await episodeById(parts, analysis.episode_id))?.episode ?? null),
    related: await rowsOf(related.items, contacts),
    related_total: related.total,
  };
}
