import type { WorkOptions } from "../config/work.js";
import type { Analyzer } from "../diagnosis/analyzer.js";
import type { Elsewhere } from "../diagnosis/archive/share-districts.js";
import type { DiagnosisContext } from "../diagnosis/context.js";
import { deliveriesBehind } from "../diagnosis/deliveries-behind.js";
import { diagnoseDue, type PassCounts, type PassOptions, type PassParts } from "../diagnosis/queue/diagnose-due.js";
import { refreshDays } from "../diagnosis/queue/refresh-days.js";
import {
  previewSecondLook,
  runSecondLook,
  type SecondLookOptions,
  type SecondLookPreview,
} from "../diagnosis/queue/second-look.js";
import { openCheckpoints } from "../diagnosis/saga/checkpoints.js";
import { fetchContext } from "../diagnosis/saga/fetch-context.js";
import type { Analysis } from "../domain/analysis.js";
import type { Farmer, FarmerKey } from "../domain/farmer.js";
import type { TriageVersion } from "../domain/triage-version.js";
import { type Outbox, openOutbox } from "../events/outbox.js";
import type { Diagnoser } from "../imports/diagnose-changes.js";
import { openRefusedRows, type RefusedRows } from "../imports/refused/refused-rows.js";
import { type FarmerQuery, listFarmers } from "../insights/list-farmers.js";
import type { Photos } from "../photos/photos.js";
import type { AnalysisFilter, Page } from "../ports/analysis-store.js";
import type { Gateway } from "../ports/gateway.js";
import type { OutsideSources } from "../ports/outside-sources.js";
import { everyItem } from "../ports/record-page.js";
import type { Retrieval } from "../ports/retrieval.js";
import { type Erasure, eraseFarmer } from "./farmers/erase-farmer.js";
import type { Foundation } from "./foundation.js";
import { passOnTwoThreads } from "./two-threads/pass-on-two-threads.js";
import type { Importing } from "./wire-imports.js";

export type EngineParts = {
  gateway: Gateway;
  knowledge: Retrieval;
  photos: Photos;
  learning: { activeVersion(): Promise<TriageVersion> };
  definitions: { analyzers(): Promise<Analyzer[]> };
  sources: OutsideSources;
};

export type Pending = { farmers: number; critical: number; outbox: number; dead_letters: number };

export type Diagnosing = Pick<Diagnoser, "diagnoseAll"> & {
  diagnoseDue(options: PassOptions): Promise<PassCounts>;
  /** Which stored diagnoses today's reasoning would replace, as after an upgrade. It changes none. */
  previewSecondLook(options?: SecondLookOptions): Promise<SecondLookPreview>;
  /** Replaces them. The old records are kept, as superseded. */
  secondLook(options?: SecondLookOptions): Promise<PassCounts>;
  /** Brings the summaries of regions and collection points up to date, as every pass does first. */
  summariseDays(options?: WorkOptions): Promise<void>;
  analyses(filter?: AnalysisFilter): AsyncIterable<Analysis>;
  /** By its id, even if it has been superseded or withdrawn. */
  analysis(id: string): Promise<Analysis | null>;
  /** The evidence for a diagnosis, as the store stands now. Null for an analysis that rests on no deliveries. */
  explain(analysis: Analysis): Promise<DiagnosisContext | null>;
  pending(): Promise<Pending>;
  /** How many diagnoses of deliveries this process has stored, revisions included. */
  storedSoFar(): number;
  outbox: Outbox;
  refusedRows: RefusedRows;
  /** Gives how many sagas' checkpoints were removed. */
  expireCheckpoints(): Promise<number>;
  listFarmers(query?: FarmerQuery): Promise<Page<Farmer>>;
  eraseFarmer(farmer: FarmerKey): Promise<Erasure>;
};

export type Engine = Diagnosing & Importing;

export function wireEngine(foundation: Foundation, parts: EngineParts): Diagnosing {
  const { config, store, clock } = foundation;
  const { gateway, photos, sources } = parts;
  const checkpoints = openCheckpoints(store, clock);
  const outbox = openOutbox(foundation);
  const refusedRows = openRefusedRows(foundation);
  const waitsOnOthers = (): boolean =>
    sources.configured() || (["fast", "deep", "vision"] as const).some((role) => gateway.hasModel(role));

  let stored = 0;

  async function passParts(): Promise<PassParts> {
    const [{ loadCatalogue }, { createReasoning }, { createModelReasoner }] = await Promise.all([
      import("../catalogue/load-catalogue.js"),
      import("../diagnosis/create-reasoning.js"),
      import("../diagnosis/models/create-model-reasoner.js"),
    ]);
    const catalogue = loadCatalogue(config.catalogue_dir);
    return {
      ...{ config, store, clock, catalogue, checkpoints, photos, sources },
      reasoning: createReasoning({ config, catalogue, store }),
      reasoner: createModelReasoner({ config, gateway, photos, catalogue: () => catalogue }),
      retrieval: parts.knowledge,
      activeVersion: () => parts.learning.activeVersion(),
      definedAnalyzers: () => parts.definitions.analyzers(),
      waitsOnOthers: waitsOnOthers(),
      onStored: () => void stored++,
    };
  }

  const engine: Diagnosing = {
    diagnoseAll(options) {
      const pass = (): Promise<PassCounts> => engine.diagnoseDue({ ...options, close: "all" });
      const prepare = async (elsewhere: Elsewhere): Promise<void> =>
        refreshDays(store, (await passParts()).reasoning, { ...options, elsewhere });
      return options.bulk && !waitsOnOthers() ? passOnTwoThreads(foundation, options, { prepare, pass }) : pass();
    },
    async diagnoseDue(options) {
      const idle = options.close === "none" && (await store.ledger.count("urgent")) === 0;
      return idle ? { diagnosed: 0, revised: 0, withdrawn: 0 } : diagnoseDue(await passParts(), options);
    },
    previewSecondLook: async (options = {}) => previewSecondLook(await passParts(), options),
    secondLook: async (options = {}) => runSecondLook(await passParts(), options),
    summariseDays: async (options = {}) => refreshDays(store, (await passParts()).reasoning, options),
    analyses: (filter = {}) => everyItem((page) => store.analyses.list(filter, page)),
    analysis: (id) => store.analyses.get(id),
    async explain(analysis) {
      const deliveries = await deliveriesBehind(store.season, analysis);
      if (deliveries.length === 0) return null;
      const reader = (await passParts()).reasoning.contextReader(store.season);
      return fetchContext(parts, reader, deliveries, { limitMs: config.engine.branch_timeout_ms });
    },
    pending: async () => ({
      farmers: await store.ledger.count("all"),
      critical: await store.ledger.count("urgent"),
      outbox: await outbox.count("pending"),
      dead_letters: await outbox.count("dead"),
    }),
    storedSoFar: () => stored,
    outbox,
    refusedRows,
    expireCheckpoints: () => checkpoints.expire(config.engine.checkpoint_ttl_hours),
    listFarmers: (query = {}) => listFarmers(store.facts, query),
    eraseFarmer: async (farmer) => eraseFarmer({ ...(await passParts()), refusedRows }, farmer),
  };
  return engine;
}
