/** Yields the work's results in order, keeping up to `width` items under way. */
export async function* mapAhead<Item, Result>(
  items: Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  signal?: AbortSignal,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  try {
    for (const item of items) {
      signal?.throwIfAborted();
      const result = work(item);
      // A failure is thrown when its turn comes, and must not count as unhandled before then.
      result.catch(() => {});
      underWay.push(result);
      if (underWay.length >= width) yield* underWay.splice(0, 1);
    }
    yield* underWay;
  } finally {
    // Nothing may still be writing when the caller goes on to close the store.
    await Promise.allSettled(underWay);
  }
}
