// What the console reads from the routes, typed by their response schemas.
import type { z } from "zod";
import type { Analysis } from "../domain/analysis.js";
import type { Delivery } from "../domain/delivery.js";
import type { actionSchema } from "../insights/actions/action-outcome.js";
import type {
  diagnosisListSchema,
  diagnosisViewSchema,
  farmerListSchema,
  sheetOutlineSchema,
  visitPointsSchema,
  workspaceSchema,
} from "./console/page-schemas.js";
import type { replacedRowSchema } from "./import-schemas.js";
import type {
  amountSchema,
  diagnosisRowSchema,
  episodeDetailSchema,
  episodeSchema,
  overviewSchema,
  timelineSchema,
  visitListSchema,
} from "./insight-schemas.js";
import type { addedDocumentSchema, documentDetailSchema, documentSummarySchema } from "./knowledge-schemas.js";
import type {
  metricsSchema,
  patternReportSchema,
  queueItemSchema,
  storedReviewSchema,
  versionSchema,
  weeklyReportSchema,
} from "./learning-schemas.js";
import type {
  matcherStatusSchema,
  photoFindingSchema,
  photoVerdictSchema,
  referenceSchema,
} from "./routes/photo-schemas.js";

export type Workspace = z.output<typeof workspaceSchema>;
export type SheetOutline = z.output<typeof sheetOutlineSchema>;
export type VisitPoints = z.output<typeof visitPointsSchema>;
export type DiagnosisList = z.output<typeof diagnosisListSchema>;
export type FarmerList = z.output<typeof farmerListSchema>;

export type Episode = z.output<typeof episodeSchema>;
export type EpisodeDetail = z.output<typeof episodeDetailSchema>;
export type VisitList = z.output<typeof visitListSchema>;
export type DiagnosisRow = z.output<typeof diagnosisRowSchema>;
export type Amount = z.output<typeof amountSchema>;
export type Overview = z.output<typeof overviewSchema>;
export type FarmerTimeline = z.output<typeof timelineSchema>;

export type StoredReview = z.output<typeof storedReviewSchema>;
export type PatternReport = z.output<typeof patternReportSchema>;
export type Version = z.output<typeof versionSchema>;
export type Metrics = z.output<typeof metricsSchema>;
export type WeeklyReport = z.output<typeof weeklyReportSchema>;

export type DocumentSummary = z.output<typeof documentSummarySchema>;
export type AddedDocument = z.output<typeof addedDocumentSchema>;
export type DocumentDetail = z.output<typeof documentDetailSchema>;

export type ReplacedRow = z.output<typeof replacedRowSchema>;

export type Action = z.output<typeof actionSchema>;

export type PhotoFinding = z.output<typeof photoFindingSchema>;
export type Reference = z.output<typeof referenceSchema>;
export type MatcherStatus = z.output<typeof matcherStatusSchema>;
export type Verdict = z.output<typeof photoVerdictSchema>;

/** The schemas of stored records are open, since each keeps the fields that its version gave it. These say more. */
export type DiagnosisView = Omit<z.output<typeof diagnosisViewSchema>, "analysis" | "deliveries"> & {
  analysis: Analysis;
  deliveries: Delivery[];
};
export type QueueItem = Omit<z.output<typeof queueItemSchema>, "analysis"> & { analysis: Analysis };

export type Period = Overview["period"];
export type PlaceAmount = Overview["regions"][number];
export type EvidencePicture = NonNullable<DiagnosisView["picture"]>;
export type ListedFarmer = FarmerList["items"][number];
export type EpisodeFarm = EpisodeDetail["farm_list"][number];
export type VisitLine = VisitList["lines"][number];
export type TimelineDelivery = FarmerTimeline["deliveries"][number];
