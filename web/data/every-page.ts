import type { Page } from "../../src/ports/analysis-store.js";
import { type Query, request, withQuery } from "./request.js";

/** Follows a list's cursor to its end. */
export async function everyPage<T>(path: string, query: Query = {}): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<T> = await request("GET", withQuery(path, { ...query, limit: 500, cursor }));
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor !== null);
  return items;
}
