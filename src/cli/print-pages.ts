import type { Page } from "../ports/analysis-store.js";
import { type Columns, printList } from "./print.js";
import type { Format } from "./subcommand.js";

const PAGE = 500;

/** Prints every page of a list. */
export function printPages<T extends object>(
  read: (page: { limit: number; cursor?: string }) => Promise<Page<T>>,
  format: Format,
  columns: Columns<T>,
): Promise<void> {
  async function* items(): AsyncIterable<T> {
    let cursor: string | undefined;
    do {
      const page = await read({ limit: PAGE, cursor });
      yield* page.items;
      cursor = page.next_cursor ?? undefined;
    } while (cursor !== undefined);
  }
  return printList(items(), format, columns);
}
