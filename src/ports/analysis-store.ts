import type { Analysis, AnalysisScope, AnalysisStatus, FeedbackNote } from "../domain/analysis.js";
import type { Severity } from "../domain/severity.js";

export type AnalysisFilter = {
  factory_id?: string;
  farmer_id?: string;
  collection_point_id?: string;
  region_id?: string;
  delivery_id?: string;
  scope?: AnalysisScope;
  type?: string;
  category?: string;
  status?: AnalysisStatus;
  severity?: Severity;
  /** Words, all of which must occur. Never query syntax. */
  query?: string;
  /** A local day or an ISO time, held against the window. */
  from?: string;
  to?: string;
  updated_since?: string;
};

export type Page<T> = { items: T[]; next_cursor: string | null };
export type PageRequest = { limit?: number; cursor?: string };

export type TallyField =
  | "day"
  | "factory_id"
  | "farmer_id"
  | "collection_point_id"
  | "region_id"
  | "status"
  | "category"
  | "condition"
  | "severity";

export type Tally = Partial<Record<TallyField, string | null>> & { count: number; weight_kg: number };

export type AnalysisStore = {
  /** Current or superseded. */
  get(id: string): Promise<Analysis | null>;
  /** Current records only, the latest window first. */
  list(filter: AnalysisFilter, page?: PageRequest): Promise<Page<Analysis>>;
  /** Counts and kilograms of current records, grouped. `day` is the local day on which the window ends. */
  tally(filter: AnalysisFilter, by: TallyField[]): Promise<Tally[]>;
  /**
   * Stores analyses that rest on no claim, such as scheduled ones, marking any that they supersede.
   * An id already stored is left alone. Gives how many were new.
   */
  add(analyses: Analysis[], options?: { publish?: boolean }): Promise<number>;
  /** Sets the reviews shown beside a diagnosis, leaving the rest of it as it is. */
  setFeedback(id: string, feedback: FeedbackNote[]): Promise<void>;
};
