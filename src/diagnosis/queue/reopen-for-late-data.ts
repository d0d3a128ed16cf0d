import type { StoreParts, WorkOptions } from "../../config/work.js";
import { groupBy } from "../../domain/group-by.js";
import type { Review } from "../../ports/ledger.js";
import type { ActiveFarmer } from "../../ports/season-store.js";
import { type Manifest, manifestsIn } from "../archive/manifest.js";
import { everyFactory, type Layering, refreshLayers } from "./refresh-days.js";
import { markFarmers } from "./reopen.js";

type Parts = StoreParts & { reasoning: Layering };

/** With no earlier layers to compare, everyone diagnosed since the late data's day may have been touched. */
async function markSince(parts: Parts, factory_id: string, { from }: Review, publish?: boolean): Promise<void> {
  const fields = ["factory_id", "farmer_id", "region_id", "collection_point_id"] as const;
  const diagnosed = await parts.store.analyses.tally({ factory_id, scope: "deliveries", from }, [...fields]);
  await markFarmers(parts, diagnosed as ActiveFarmer[], from, publish);
}

async function markOwed(parts: Parts, { id: factory_id, owed }: Manifest, publish?: boolean): Promise<void> {
  for (const [from, entries] of groupBy(owed, (entry) => entry[3])) {
    const farmers = entries.map(([farmer_id, region_id, collection_point_id]) => {
      return { factory_id, farmer_id, region_id, collection_point_id };
    });
    await markFarmers(parts, farmers, from, publish);
  }
}

/**
 * Brings the layers up to date with the summaries, and marks the farmers whose diagnoses may be changed by late data
 * about others: neighbours, weather, field events.
 */
export async function reopenForLateData(parts: Parts, options: WorkOptions): Promise<void> {
  const { store, reasoning } = parts;
  const manifests = manifestsIn(store);
  const reviews = await store.ledger.takeReviews();
  const ofAll = reviews.some(({ factory_id }) => factory_id === "");
  const factories = ofAll ? await everyFactory(store) : reviews.map(({ factory_id }) => factory_id);

  await refreshLayers(store, reasoning, factories, options);
  for (const factory_id of factories) {
    const manifest = await manifests.get(factory_id);
    if (!manifest || (manifest.owed.length === 0 && !manifest.built_whole)) continue;
    await markOwed(parts, manifest, options.publish);
    for (const review of manifest.built_whole ? reviews : []) {
      if (["", factory_id].includes(review.factory_id)) await markSince(parts, factory_id, review, options.publish);
    }
    await manifests.update(factory_id, (current) =>
      current?.version === manifest.version ? { ...manifest, owed: [], built_whole: false } : null,
    );
  }
  for (const review of reviews) await store.ledger.finishReview(review);
}
