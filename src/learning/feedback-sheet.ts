import type { Analysis } from "../domain/analysis.js";
import type { Caller } from "../domain/caller.js";
import { SababuError } from "../domain/sababu-error.js";
import type { RejectedRow, Sheet, SheetRow } from "../ports/sheet.js";
import { type FeedbackInput, NO_PROBLEM } from "./feedback.js";
import { giveFeedback, snakeCase } from "./give-feedback.js";
import type { LearningParts } from "./parts.js";

const FIELDS = {
  diagnosis_id: { names: ["analysis id", "id", "diagnosis"] },
  delivery_id: { names: ["ticket", "ticket no", "receipt no"] },
  factory_id: { names: ["factory"] },
  action: { names: ["verdict", "review"] },
  // Not plain "category": a printed list of diagnoses has that column, and it is not the reviewer's word.
  correct_category: { names: ["right category", "actual category", "actual cause", "true cause"] },
  correct_condition: { names: ["right condition", "actual condition"] },
  correct_analyzers: { names: ["right analyzers"] },
  no_problem: { names: [] },
  basis: { names: ["based on", "checked by way of"] },
  notes: { names: ["note", "comment", "comments", "remarks"] },
  agronomist_id: { names: ["agronomist", "reviewer", "reviewed by"] },
};
type Field = keyof typeof FIELDS;

export const FEEDBACK_SHEET: Sheet<Field> = {
  what: "feedback",
  required: [
    ["diagnosis_id", "delivery_id"],
    ["action", "correct_category", "correct_condition", "no_problem"],
  ],
  fields: FIELDS,
};

const SPELLINGS = new Map(
  Object.entries({
    confirm: ["confirmed", "agree", "agreed"],
    correct: ["corrected", "correction", "disagree", "wrong"],
    add_analyzer: ["add", "add_analyser"],
    remove_analyzer: ["remove", "remove_analyser"],
    field: ["field_visit", "visit"],
    lab: ["laboratory", "lab_test", "soil_test"],
    true: ["yes", "y", "x", "1"],
    false: ["no", "n", "0"],
  }).flatMap(([word, others]) => others.map((other) => [other, word] as const)),
);

export type FeedbackRow = Record<"diagnosis_id" | "delivery_id" | "factory_id" | "agronomist_id", string | null> & {
  line: number;
  /** Checked when it is given. Without an action, it follows from whether the cause is the diagnosed one. */
  input: Omit<FeedbackInput, "action"> & { action: FeedbackInput["action"] | null };
};

/** Null for a row on which the reviewer wrote nothing. */
export function readFeedbackRow(row: SheetRow<Field>): FeedbackRow | null {
  const word = (field: Field): string | null => {
    const text = row.text(field);
    return text === null ? null : (SPELLINGS.get(snakeCase(text)) ?? snakeCase(text));
  };
  const noProblem = word("no_problem") ?? "false";
  if (noProblem !== "true" && noProblem !== "false") row.refuse("no_problem", "write yes or no");
  const analyzers = row.list("correct_analyzers", /[,;|\n]/);
  const input = {
    action: word("action"),
    correct_category: row.text("correct_category"),
    correct_condition: row.text("correct_condition"),
    correct_analyzers: analyzers.length > 0 ? analyzers : null,
    no_problem: noProblem === "true",
    basis: word("basis"),
    notes: row.text("notes"),
  } as FeedbackRow["input"];
  if (Object.values(input).every((value) => !value)) return null;
  return {
    line: row.line,
    diagnosis_id: row.text("delivery_id") === null ? row.required("diagnosis_id") : row.text("diagnosis_id"),
    delivery_id: row.text("delivery_id"),
    factory_id: row.text("factory_id"),
    agronomist_id: row.text("agronomist_id"),
    input,
  };
}

async function diagnosisOf(row: FeedbackRow, caller: Caller, { store }: LearningParts): Promise<Analysis> {
  const filter = { delivery_id: row.delivery_id ?? "", factory_id: caller.factory_id ?? row.factory_id ?? undefined };
  const [found, another] =
    row.diagnosis_id === null
      ? (await store.analyses.list(filter, { limit: 2 })).items
      : [await store.analyses.get(row.diagnosis_id)];
  if (another)
    throw new SababuError(
      "feedback_invalid",
      `Several factories have the delivery ${row.delivery_id}; add a factory_id column.`,
    );
  if (found) return found;
  const what = row.diagnosis_id === null ? `covers the delivery ${row.delivery_id}` : `has the id ${row.diagnosis_id}`;
  throw new SababuError("analysis_not_found", `No diagnosis ${what}.`, { kind: "not_found" });
}

async function impliedAction(
  { input }: FeedbackRow,
  { diagnosis, status }: Analysis,
  parts: LearningParts,
): Promise<FeedbackInput["action"]> {
  const category = input.no_problem ? NO_PROBLEM : snakeCase(input.correct_category ?? "");
  const condition = input.correct_condition && (await parts.conditionNamed(input.correct_condition))?.id;
  const same = input.correct_condition
    ? condition === diagnosis?.condition
    : category === (status === "within_normal_variation" ? NO_PROBLEM : diagnosis?.category);
  return same && !input.correct_analyzers ? "confirm" : "correct";
}

export type FeedbackImport = { stored: number; repeated: number; rejected: RejectedRow[] };

/** Only an admin may enter reviews in other people's names. */
export async function importFeedbackRows(
  file: string,
  rows: FeedbackRow[],
  caller: Caller,
  parts: LearningParts,
  signal?: AbortSignal,
): Promise<FeedbackImport> {
  const result: FeedbackImport = { stored: 0, repeated: 0, rejected: [] };
  for (const row of rows) {
    signal?.throwIfAborted();
    try {
      const name = row.agronomist_id ?? caller.name;
      if (caller.role !== "admin" && name.toLowerCase() !== caller.name.toLowerCase()) {
        throw new SababuError("feedback_invalid", `This review is ${name}'s, and only an admin may enter another's.`);
      }
      const analysis = await diagnosisOf(row, caller, parts);
      const action = row.input.action ?? (await impliedAction(row, analysis, parts));
      const { repeated } = await giveFeedback(analysis.id, { ...row.input, action }, { ...caller, name }, parts);
      result[repeated ? "repeated" : "stored"]++;
    } catch (error) {
      if (!(error instanceof SababuError) || (error.kind !== "invalid" && error.kind !== "not_found")) throw error;
      result.rejected.push({ file, line: row.line, reason: error.message });
    }
  }
  return result;
}
