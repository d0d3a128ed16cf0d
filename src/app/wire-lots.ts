import type { Decisions } from "../compliance/decisions.js";
import { createDecisions } from "../compliance/decisions.js";
import type { LotDefaults } from "../compliance/lot-sheet.js";
import { LOT_SHEET, lotsOfRows, readLotRow } from "../compliance/lot-sheet.js";
import { createStandards, type Standards } from "../compliance/standards.js";
import type { SuggestRequest } from "../compliance/suggest-request.js";
import { readSuggestRequest } from "../compliance/suggest-request.js";
import { requireSite, suggest } from "../compliance/suggester.js";
import type { LotTask, Suggestion, SuggestReply } from "../compliance/suggestion.js";
import type { Caller } from "../domain/caller.js";
import { SababuError } from "../domain/sababu-error.js";
import type { InputFile } from "../intake/reading.js";
import type { Gateway } from "../ports/gateway.js";
import type { Retrieval } from "../ports/retrieval.js";
import type { RejectedRow } from "../ports/sheet.js";
import type { Foundation } from "./foundation.js";
import { readSheets, type SheetOptions } from "./read-sheets.js";

export type LotSheetOptions = SheetOptions & { task?: LotTask; defaults?: LotDefaults; max_lots?: number };
/** `unused_columns` were not read, but for any Pass or Fail in them. */
export type CheckedLots = { items: Suggestion[]; rejected: RejectedRow[]; unused_columns: string[] };

export type Lots = Decisions & {
  standards: Standards;
  /** Takes either dialect of `/suggest`. */
  suggest(request: SuggestRequest, caller: Caller, signal?: AbortSignal): Promise<SuggestReply>;
  /** One suggestion for each lot in the sheets. A lot's rows may be spread over several. */
  checkSheets(files: InputFile[], options: LotSheetOptions, caller: Caller): Promise<CheckedLots>;
};

// Without a model, lots checked together share a wait for the disk. With one, they would run out of time queueing.
const LOTS_AT_ONCE = 50;

export function wireLots(
  foundation: Foundation,
  { gateway, knowledge }: { gateway: Gateway; knowledge: Retrieval },
): Lots {
  const { config, store } = foundation;
  const standards = createStandards({ store, gateway, settings: () => config.compliance });
  const parts = { ...foundation, gateway, retrieval: knowledge, standards };
  return {
    ...createDecisions(parts),
    standards,

    async suggest(request, caller, signal) {
      const question = readSuggestRequest(request);
      return { ok: true, ...(await suggest(question, caller, parts, signal)), task: question.task_as_sent };
    },

    async checkSheets(files, options, caller) {
      const { task = "compliance_check", defaults = {}, max_lots = Number.POSITIVE_INFINITY, signal } = options;
      const { records, rejected, unused_columns } = await readSheets(LOT_SHEET, files, config, options, readLotRow);
      const lost = rejected.flatMap(({ file, line, cells }) => {
        const isRule = !/[\p{L}\p{N}]/u.test(Object.values(cells).join(""));
        return isRule && cells.lot ? [] : { lot: cells.lot || null, where: `${file}, line ${line}` };
      });
      const lots = lotsOfRows(records, lost, defaults);
      if (lots.length > max_lots) {
        const message = `The file holds ${lots.length} lots, and the limit is ${max_lots}. Split it, or use \`sababu lot check\`.`;
        throw new SababuError("lots_too_many", message, { kind: "too_large" });
      }
      for (const lot of lots) requireSite(lot, caller);
      const items: Suggestion[] = [];
      const step = gateway.hasModel("fast") || lots[0]?.qc_tests === null ? 1 : LOTS_AT_ONCE;
      while (items.length < lots.length) {
        signal?.throwIfAborted();
        const batch = lots.slice(items.length, items.length + step).map((lot) => {
          const question = {
            task,
            lot,
            record: { type: "Lot", name: lot.name },
            user: null,
            max_tokens: null,
            source: null,
          };
          return suggest(question, caller, parts, signal);
        });
        items.push(...(await Promise.all(batch)));
        options.progress?.step("Checking lots", items.length, lots.length);
      }
      return { items, rejected: rejected.map(({ cells: _, ...row }) => row), unused_columns };
    },
  };
}
