import { setTimeout as pause } from "node:timers/promises";
import type { AbstractCursor, ClientSession, Db, MongoClient, TopologyDescriptionChangedEvent } from "mongodb";
import { SababuError } from "../../domain/sababu-error.js";
import { newClient } from "./client.js";
import { type Collections, collectionsOf } from "./collections.js";
import { stalledTransactionEnder } from "./stalled-transactions.js";
import {
  busy,
  isBrokenSocket,
  isDuplicate,
  isKilled,
  isTransient,
  isUndecided,
  storeError,
  unreachable,
} from "./store-error.js";

const CONFLICT_PATIENCE_MS = 60_000;
const LONGEST_BACKOFF_MS = 64;
const COMMIT_ATTEMPTS = 3;
const SLOW_MS = 1000;

export type Connection = Collections & {
  client: MongoClient;
  database: Db;
  /** Fit to show. */
  name: string;
  /** Every use of the driver goes through this or `transact`, so that it fails quickly and with a store's error. */
  run<T>(work: () => Promise<T>): Promise<T>;
  /** Atomic, and on a majority's disks when it resolves. `work` may run more than once. */
  transact<T>(work: (session: ClientSession) => Promise<T>): Promise<T>;
  /** The cursor's batches. */
  pages<T>(cursor: AbstractCursor<T>): AsyncIterable<T[]>;
  /** Finishes the work already asked for. */
  close(): Promise<void>;
};

type Pending = { since: number; reject(error: unknown): void };

/** Runs `attempt` again, after a random and growing pause, for as long as it loses to another writer. */
export async function untilWon<T>(attempt: () => Promise<{ won: T } | { lost: unknown }>): Promise<T> {
  const deadline = performance.now() + CONFLICT_PATIENCE_MS;
  for (let backoff = 2; ; backoff = Math.min(2 * backoff, LONGEST_BACKOFF_MS)) {
    const outcome = await attempt();
    if ("won" in outcome) return outcome.won;
    if (performance.now() > deadline) throw busy(outcome.lost);
    await pause(Math.random() * backoff);
  }
}

async function commit(session: ClientSession): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await session.commitTransaction();
    } catch (error) {
      if (attempt === COMMIT_ATTEMPTS || !isUndecided(error)) throw error;
    }
  }
}

export async function connect(url: string): Promise<Connection> {
  const { client, database: databaseName, hosts } = newClient(url);
  const database = client.db(databaseName);
  const pending = new Set<Pending>();
  let closed = false;
  let away = false;
  let givingUp: NodeJS.Timeout | undefined;

  // Once the primary has been missing for a while, nothing waits for it. The driver keeps looking.
  client.on("topologyDescriptionChanged", ({ newDescription }: TopologyDescriptionChangedEvent) => {
    if ([...newDescription.servers.values()].some((server) => server.isWritable)) {
      clearTimeout(givingUp);
      givingUp = undefined;
      away = false;
      return;
    }
    givingUp ??= setTimeout(() => {
      away = true;
      for (const { reject } of pending) reject(unreachable(hosts));
    }, client.options.serverSelectionTimeoutMS).unref();
  });

  function requireOpen(): void {
    if (closed) throw new SababuError("store_closed", "The store is closed", { kind: "unavailable" });
    if (away) throw unreachable(hosts);
  }

  async function run<T>(work: () => Promise<T>): Promise<T> {
    requireOpen();
    const entry: Pending = { since: performance.now(), reject() {} };
    pending.add(entry);
    try {
      return await new Promise<T>((resolve, reject) => {
        entry.reject = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      throw storeError(error, hosts);
    } finally {
      pending.delete(entry);
    }
  }

  // The driver's withTransaction retries without a pause, and for two minutes when the server is gone.
  function transact<T>(work: (session: ClientSession) => Promise<T>): Promise<T> {
    return run(() =>
      client.withSession((session) =>
        untilWon<T>(async () => {
          requireOpen();
          session.startTransaction({ readConcern: { level: "snapshot" } });
          try {
            const won = await work(session);
            await commit(session);
            return { won };
          } catch (error) {
            const uncommitted = session.inTransaction();
            if (uncommitted) await session.abortTransaction();
            const interrupted = isDuplicate(error) || isKilled(error) || isBrokenSocket(error);
            if (isTransient(error) || (uncommitted && interrupted)) return { lost: error };
            throw error;
          }
        }),
      ),
    );
  }

  try {
    await client.connect();
  } catch (error) {
    await client.close();
    // A name that does not resolve comes as the system's own error.
    const known = storeError(error, hosts);
    throw known instanceof SababuError ? known : unreachable(hosts, error);
  }

  const endStalled = stalledTransactionEnder(client);
  let looking = false;
  const watch = setInterval(async () => {
    const [oldest] = pending;
    if (looking || !oldest || performance.now() - oldest.since < SLOW_MS) return;
    looking = true;
    // Where this is not allowed, MongoDB's own limit on a transaction's life still ends it.
    await endStalled().catch(() => {});
    looking = false;
  }, SLOW_MS).unref();

  return {
    ...collectionsOf(database),
    client,
    database,
    name: `${hosts}/${databaseName}`,
    run,
    transact,
    async *pages(cursor) {
      try {
        while (await run(() => cursor.hasNext())) yield cursor.readBufferedDocuments();
      } finally {
        cursor.close().catch(() => {});
      }
    },
    async close() {
      while (pending.size > 0) await pause(5);
      closed = true;
      clearInterval(watch);
      await client.close();
    },
  };
}
