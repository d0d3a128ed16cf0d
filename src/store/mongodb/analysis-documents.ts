import type { ClientSession } from "mongodb";
import { stem } from "porter2";
import type { Analysis } from "../../domain/analysis.js";
import type { JsonObject } from "../../domain/json.js";
import type { Clock } from "../../ports/clock.js";
import { analysisIndex, searchText, searchWords } from "../analysis-index.js";
import type { AnalysisDocument } from "./collections.js";
import type { Connection } from "./connection.js";
import { putDocuments } from "./fact-documents.js";
import { fromStored, toStored } from "./stored-json.js";

export const searchStems = (text: string): string[] => [...new Set(searchWords(text).map(stem))];

export type Filed = Pick<AnalysisDocument["_filed"], "updated_at" | "current" | "basis">;

export function analysisDocument(analysis: Analysis, { updated_at, current, basis }: Filed): AnalysisDocument {
  const { category, condition, severity, first_day, day, starts_at, ends_at } = analysisIndex(analysis);
  const words = ` ${searchStems(searchText(analysis)).join(" ")} `;
  return {
    _id: analysis.id,
    ...toStored(analysis),
    _filed: { category, condition, severity, first_day, day, starts_at, ends_at, updated_at, current, words, basis },
  };
}

/** Changes to analyses, gathered so that they cost one read and one write. */
export type AnalysisChanges = {
  /** False, and no change, if the id is taken. */
  insert(analysis: Analysis, basis: JsonObject | null): boolean;
  /** Nothing happens if there is no such record. */
  amend(id: string, fields: Partial<Analysis>, basis?: JsonObject): void;
  retire(id: string, superseded_by: string | null): void;
  save(): Promise<void>;
};

/** `ids` are all that will be changed or inserted. */
export async function changeAnalyses(
  { analyses }: Connection,
  session: ClientSession,
  clock: Clock,
  ids: string[],
): Promise<AnalysisChanges> {
  const found = ids.length > 0 ? await analyses.find({ _id: { $in: ids } }, { session }).toArray() : [];
  const known = new Map(found.map((document) => [document._id, document]));
  const absent = new Set(ids.filter((id) => !known.has(id)));
  const changed: AnalysisDocument[] = [];

  function put(analysis: Analysis, filed: Omit<Filed, "updated_at">): void {
    const document = analysisDocument(analysis, { ...filed, updated_at: clock.now().getTime() });
    known.set(document._id, document);
    changed.push(document);
  }

  function amend(id: string, fields: Partial<Analysis>, filed: Partial<Filed>): void {
    const stored = known.get(id);
    if (stored) put({ ...fromStored<Analysis>(stored), ...fields }, { ...stored._filed, ...filed });
  }

  return {
    insert(analysis, basis) {
      if (known.has(analysis.id)) return false;
      put(analysis, { current: analysis.superseded_by === null, basis: basis && JSON.stringify(basis) });
      return true;
    },
    amend: (id, fields, basis) => amend(id, fields, basis ? { basis: JSON.stringify(basis) } : {}),
    retire(id, superseded_by) {
      const withdrawn = superseded_by === null ? { withdrawn_at: clock.now().toISOString() } : {};
      amend(id, { superseded_by, ...withdrawn }, { current: false });
    },
    save: () => putDocuments(analyses, session, changed, absent),
  };
}
