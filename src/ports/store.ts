import type { AnalysisStore } from "./analysis-store.js";
import type { AuditStore } from "./audit-store.js";
import type { Blobs, Records } from "./records.js";
import type { SeasonReader } from "./season-store.js";

export type Store = {
  season: SeasonReader;
  analyses: AnalysisStore;
  audit: AuditStore;
  blobs: Blobs;
  records<T extends { id: string }>(collection: string): Records<T>;
  close(): Promise<void>;
};
