import type { Page, PageRequest } from "./analysis-store.js";
import type { Records, Where } from "./records.js";

const DEFAULT_LIMIT = 50;

/** One page of a collection, the highest id first. A condition that is undefined is no condition. */
export async function pageRecords<T extends { id: string }>(
  records: Records<T>,
  where: Where<T>,
  { limit = DEFAULT_LIMIT, cursor }: PageRequest,
): Promise<Page<T>> {
  const stated = Object.fromEntries(Object.entries(where).filter(([, value]) => value !== undefined)) as Where<T>;
  const found = await records.list({ where: stated, after: cursor, descending: true, limit: limit + 1 });
  const items = found.slice(0, limit);
  return { items, next_cursor: found.length > limit ? (items.at(-1)?.id ?? null) : null };
}
