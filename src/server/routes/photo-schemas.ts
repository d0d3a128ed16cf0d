import { z } from "zod";
import { DECLINE_CODES } from "../../ports/photo-reader.js";

const text = z.string().nullable();

export const photoFindingSchema = z.object({
  reference: z.string(),
  photo_id: text,
  label: text.describe("Null when the matcher declines"),
  confidence: z.number(),
  sure: z.boolean(),
  code: z.enum(DECLINE_CODES).nullable(),
  reason: text,
  nearest: z.array(z.object({ photo_id: z.string(), label: z.string(), similarity: z.number() })),
});

export const referenceSchema = z.object({
  photo_id: z.string(),
  label: z.string(),
  name: text,
  source: z.enum(["folder", "confirmed"]),
  added_by: text,
  added_at: z.string(),
});

const labelCount = z.object({ label: z.string(), references: z.number() });
export const matcherReportSchema = z.object({
  references: z.number(),
  accuracy: z.number().describe("Cross-validated, from 0 to 1; a decline counts as wrong"),
  background_accuracy: z.number().describe("What the corners' colours alone score"),
  labels: z.array(
    labelCount.extend({ leaves: z.number(), accuracy: z.number(), declined: z.number(), confused_with: text }),
  ),
  warnings: z.array(z.string()),
});
export const matcherStatusSchema = z.object({
  model: z.string(),
  backbone_present: z.boolean(),
  references: z.number(),
  labels: z.array(labelCount),
  report: matcherReportSchema.nullable(),
});

export const photoVerdictSchema = photoFindingSchema.omit({ reference: true, photo_id: true });
