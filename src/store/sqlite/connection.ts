import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import type { Database, Statement } from "better-sqlite3";
import { SababuError } from "../../domain/sababu-error.js";
import { isBusy, storeError } from "./store-error.js";

const LOCK_PATIENCE_MS = 60_000;
const MOST_STATEMENTS = 500;

export type Connection = {
  /** Prepared once. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row>;
  /** As `sql`, for a query of one column. */
  column<Value = string>(text: string): Statement<unknown[], Value>;
  read<T>(work: () => T): Promise<T>;
  /** Atomic, and on disk when it resolves. `work` may run more than once. */
  write<T>(work: () => T): Promise<T>;
  /** Runs a `CREATE INDEX IF NOT EXISTS` the first time that it is asked for. */
  ensureIndex(statement: string): Promise<void>;
  /** Finishes the writes already asked for. */
  close(): Promise<void>;
};

type Write = { work(): unknown; resolve(value: unknown): void; reject(error: unknown): void };

/** Writes asked for in one turn of the event loop share a transaction, and so one wait for the disk. */
export function connect(database: Database): Connection {
  const statements = new Map<string, Statement<unknown[], unknown>>();
  const indexed = new Set<string>();
  const queue: Write[] = [];
  let flushing: Promise<void> | null = null;
  const together = database.transaction((writes: Write[]) => writes.map((each) => each.work()));

  function sql<Row>(text: string): Statement<unknown[], Row> {
    let statement = statements.get(text);
    if (!statement) {
      if (statements.size >= MOST_STATEMENTS) statements.clear();
      statement = database.prepare(text);
      statements.set(text, statement);
    }
    return statement as Statement<unknown[], Row>;
  }

  // SQLite's own wait for a lock would stop the event loop.
  async function read<T>(work: () => T): Promise<T> {
    let deadline: number | undefined;
    for (;;) {
      if (!database.open) throw new SababuError("store_closed", "The store is closed", { kind: "unavailable" });
      try {
        return work();
      } catch (error) {
        deadline ??= performance.now() + LOCK_PATIENCE_MS;
        if (!isBusy(error) || performance.now() > deadline) throw storeError(error, database.name);
        await pause(1 + Math.random() * 4);
      }
    }
  }

  async function commit(writes: Write[]): Promise<void> {
    try {
      const results = await read(() => together.immediate(writes));
      for (const [index, each] of writes.entries()) each.resolve(results[index]);
    } catch (error) {
      const sharedByAll = error instanceof SababuError && error.code === "store_busy";
      if (writes.length === 1 || sharedByAll) for (const each of writes) each.reject(error);
      else {
        // Halving finds the write at fault, and lets the others through.
        await commit(writes.slice(0, writes.length >> 1));
        await commit(writes.slice(writes.length >> 1));
      }
    }
  }

  async function flush(): Promise<void> {
    while (queue.length > 0) {
      await nextTurn();
      await commit(queue.splice(0));
    }
    flushing = null;
  }

  function write<T>(work: () => T): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      queue.push({ work, resolve, reject });
      flushing ??= flush();
    });
  }

  return {
    sql,
    column: <Value>(text: string) => sql<Value>(text).pluck(),
    read,
    write,
    async ensureIndex(statement) {
      if (indexed.has(statement)) return;
      await read(() => database.exec(statement));
      indexed.add(statement);
    },
    async close() {
      while (flushing) await flushing;
      database.close();
    },
  };
}
