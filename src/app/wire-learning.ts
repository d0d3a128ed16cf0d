import { maySeeFactory } from "../access/confinement.js";
import type { Analysis } from "../domain/analysis.js";
import type { Caller } from "../domain/caller.js";
import type { TriageVersion } from "../domain/triage-version.js";
import type { InputFile } from "../intake/reading.js";
import {
  FEEDBACK_SHEET,
  type FeedbackImport,
  importFeedbackRows,
  readFeedbackRow,
} from "../learning/feedback-sheet.js";
import { createFeedbackLoop, type FeedbackLoop } from "../learning/learning.js";
import { type LearningParts, requireAgronomist, type ShadowAnswer } from "../learning/parts.js";
import type { Gateway } from "../ports/gateway.js";
import type { Foundation } from "./foundation.js";
import { readSheets, type SheetOptions } from "./read-sheets.js";

export type Learning = FeedbackLoop & {
  /** Each row is one review. A row that cannot be used is reported, and the rest are kept. */
  importFeedback(file: InputFile, options: SheetOptions, caller: Caller): Promise<FeedbackImport>;
};

export function wireLearning({ config, clock, store }: Foundation, { gateway }: { gateway: Gateway }): Learning {
  async function modelTriage(
    analysis: Analysis,
    version: TriageVersion,
    signal?: AbortSignal,
  ): Promise<ShadowAnswer | null> {
    const [{ loadCatalogue }, { createReasoning }, { createModelReasoner }] = await Promise.all([
      import("../catalogue/load-catalogue.js"),
      import("../diagnosis/create-reasoning.js"),
      import("../diagnosis/models/create-model-reasoner.js"),
    ]);
    const stored = await Promise.all(
      analysis.source_events.map((id) => store.season.delivery(analysis.factory_id, id)),
    );
    const deliveries = stored.filter((delivery) => delivery !== null);
    if (deliveries.length === 0) return null;
    const reasoning = createReasoning({ config, catalogue: loadCatalogue() });
    const context = await reasoning.contextReader(store.season).read(deliveries);
    const assessment = reasoning.assess(context, version);
    // Triage looks at no photos.
    const reasoner = createModelReasoner({
      config,
      gateway,
      photos: { forModel: async () => null },
      catalogue: loadCatalogue,
    });
    const deadline = {
      deadline_ms: config.learning.shadow_deadline_ms,
      signal: signal ?? new AbortController().signal,
    };
    const subject = { id: analysis.id, context, assessment };
    const { value, degraded } = await reasoner.triage(
      subject,
      reasoning.triage(assessment, version),
      version,
      deadline,
    );
    return { category: value.category, by_model: degraded === null && reasoner.wants(subject) };
  }

  const parts: LearningParts = {
    config,
    clock,
    store,
    gateway,
    modelTriage,
    maySee: maySeeFactory,
    conditionNamed: async (name) =>
      (await import("../catalogue/load-catalogue.js")).loadCatalogue().conditionNamed(name),
  };

  return {
    ...createFeedbackLoop(parts),
    async importFeedback(file, options, caller) {
      requireAgronomist(caller, "give feedback");
      const { records, rejected: unread } = await readSheets(FEEDBACK_SHEET, [file], config, options, readFeedbackRow);
      const name = typeof file === "string" ? file : file.name;
      const result = await importFeedbackRows(name, records, caller, parts, options);
      const rejected = [...unread.map(({ line, reason }) => ({ file: name, line, reason })), ...result.rejected];
      return { ...result, rejected: rejected.sort((a, b) => a.line - b.line) };
    },
  };
}
