import { setImmediate as nextTurn } from "node:timers/promises";
import type { Day, DayRange } from "../../domain/day.js";
import type { Place } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { type FactAddress, type FactKind, type Facts, factAddress } from "../../domain/fact.js";
import {
  type FactChange,
  type FactEntry,
  type FactLookup,
  type FactStore,
  IMPORT_JOURNAL,
} from "../../ports/fact-store.js";
import { recordAccess } from "../record-access.js";
import type { Connection } from "./connection.js";
import { deliveryRows, PAGE } from "./delivery-rows.js";
import { writeMarks } from "./sqlite-ledger.js";
import { putRecord } from "./sqlite-records.js";
import { summaryFrom } from "./summary-body.js";

/** How many rows are looked through for history before other work gets a turn. */
const SPAN = 10_000;
// Each commit rewrites most pages of the indexes, so fewer are faster; memory sets the ceiling.
const BULK_BATCH = 50_000;

export function sqliteFacts(connection: Connection): FactStore {
  const { sql, column, read, write } = connection;
  const deliveries = deliveryRows(connection);

  function lookUp<Kind extends FactKind>(kind: Kind, lookup: FactLookup): FactEntry<Facts[Kind]>[] {
    if (kind === "deliveries") return deliveries.entries(lookup) as FactEntry<Facts[Kind]>[];
    const statement = sql<[body: string, history: string | null]>(
      "SELECT body, history FROM facts WHERE kind = ? AND scope = ? AND key = ?",
    ).raw();
    return lookup.addresses.flatMap(({ scope, key }) => {
      const row = statement.get(kind, scope, key);
      return row ? { scope, key, record: JSON.parse(row[0]), history: row[1] } : [];
    });
  }

  function putFacts<Kind extends FactKind>(kind: Kind, { records, entries = [] }: FactChange<Facts[Kind]>): void {
    if (records.length + entries.length === 0) return;
    sql("INSERT INTO fact_versions VALUES (?, 1) ON CONFLICT DO UPDATE SET version = version + 1").run(kind);
    const update = sql("INSERT INTO facts VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET body = excluded.body");
    for (const record of records) {
      const { scope, key } = factAddress(kind, record);
      update.run(kind, scope, key, JSON.stringify(record));
    }
    const replace = sql("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?)");
    const remove = sql("DELETE FROM facts WHERE kind = ? AND scope = ? AND key = ?");
    for (const { scope, key, record, history } of entries) {
      if (record) replace.run(kind, scope, key, JSON.stringify(record), history);
      else remove.run(kind, scope, key);
    }
  }

  function apply<Kind extends FactKind, Change extends FactChange<Facts[Kind]>>(kind: Kind, change: Change): Change {
    if (kind === "deliveries") {
      const { records, entries = [] } = change as FactChange<Delivery>;
      deliveries.putRecords(records);
      deliveries.putEntries(entries);
    } else putFacts(kind, change);
    for (const page of change.journal ?? []) putRecord(connection, IMPORT_JOURNAL, page);
    writeMarks(connection, change.marks);
    return change;
  }

  /** No statement stays open between pages, and other work gets a turn. */
  async function* pages<Row, T>(next: (last?: Row) => Row[], parse: (row: Row) => T): AsyncIterable<T[]> {
    let last: Row | undefined;
    for (;;) {
      const rows = await read(() => next(last));
      if (rows.length > 0) yield rows.map(parse);
      if (rows.length < PAGE) return;
      last = rows.at(-1);
      await nextTurn();
    }
  }

  /** It steps from one place to the next in the index, so that it takes no longer as the years go by. */
  function placesOf(only: string | undefined): (Place & DayRange)[] {
    const next = sql<Place & DayRange>(
      `SELECT factory_id, kind, id, day AS "from", (
         SELECT max(day) FROM summaries WHERE (factory_id, kind, id) = (first.factory_id, first.kind, first.id)
       ) AS "to"
       FROM summaries AS first INDEXED BY summaries_by_place
       WHERE (factory_id, kind, id, day) > (@factory_id, @kind, @id, @to) ORDER BY factory_id, kind, id, day LIMIT 1`,
    );
    const places: (Place & DayRange)[] = [];
    let place = next.get({ factory_id: only ?? "", kind: "", id: "", to: "" });
    for (; place && place.factory_id === (only ?? place.factory_id); place = next.get(place)) places.push(place);
    return places;
  }

  const entries: FactStore["entries"] = (kind, lookup) => read(() => lookUp(kind, lookup));
  const revise: FactStore["revise"] = (kind, lookup, decide) => write(() => apply(kind, decide(lookUp(kind, lookup))));

  async function* restatedDeliveries(): AsyncIterable<FactAddress[]> {
    for (let from = 0; ; from += SPAN) {
      const addresses = await read(() => deliveries.restated(from, from + SPAN));
      if (addresses === null) return;
      while (addresses.length > 0) yield addresses.splice(0, PAGE);
      await nextTurn();
    }
  }

  return {
    bulkBatch: BULK_BATCH,
    entries,
    revise,
    ...recordAccess({ entries, revise }),
    restated(kind) {
      if (kind === "deliveries") return restatedDeliveries();
      const query = `SELECT scope, key FROM facts WHERE kind = ? AND (scope, key) > (?, ?) AND instr(history, ',')
        ORDER BY scope, key LIMIT ${PAGE}`;
      const after = (last?: FactAddress): FactAddress[] =>
        sql<FactAddress>(query).all(kind, last?.scope ?? "", last?.key ?? "");
      return pages(after, (address) => address);
    },
    updateAmong: (delivery, range, decide) =>
      write(() => {
        const entryAt = (key: string): FactEntry<Delivery> | undefined =>
          deliveries.entries({ addresses: [{ scope: delivery.factory_id, key }] })[0];
        const stored = entryAt(delivery.delivery_id)?.record ?? null;
        const historyOf = (id: string): string | null => entryAt(id)?.history ?? null;
        return apply("deliveries", decide(stored, deliveries.ofFarmer(delivery, range), historyOf));
      }),
    any: (kind, scope) =>
      read(() => column("SELECT 1 FROM facts WHERE kind = ? AND scope = ? LIMIT 1").get(kind, scope) !== undefined),
    version: (kind) => read(() => column<number>("SELECT version FROM fact_versions WHERE kind = ?").get(kind) ?? 0),
    scan: (kind, { scope = null, from = "", to = null, after }) =>
      pages(
        (row?: FactAddress & { body: string }) => {
          const last = row ?? after;
          const beyond = last ? ">" : ">=";
          const start =
            scope === null ? `(scope, key) ${beyond} (@scope, @key)` : `scope = @scope AND key ${beyond} @key`;
          return sql<FactAddress & { body: string }>(
            `SELECT scope, key, body FROM facts WHERE kind = @kind AND ${start} AND +key >= @from
             ${to === null ? "" : "AND key <= @to"} ORDER BY scope, key LIMIT ${PAGE}`,
          ).all({ kind, scope: scope ?? last?.scope ?? "", key: last?.key ?? from, from, to });
        },
        (row) => JSON.parse(row.body),
      ),
    deliveriesOf: (farmer, range) => read(() => deliveries.ofFarmer(farmer, range)),
    async *deliveriesOn(factory_id, day) {
      for (let after = 0; ; await nextTurn()) {
        const page = await read(() => deliveries.onDay(factory_id, day, after));
        if (page.deliveries.length > 0) yield page.deliveries;
        if (page.deliveries.length < PAGE) return;
        after = page.last;
      }
    },
    async *lastDeliveries(range, only) {
      for (const factory_id of only === undefined ? await read(deliveries.factories) : [only]) {
        const waiting = await read(() => deliveries.farmerIds(factory_id));
        for (; waiting.length > 0; await nextTurn()) {
          const some = waiting.splice(0, PAGE);
          const page = await read(() => deliveries.lastOfEach(factory_id, range, some));
          if (page.length > 0) yield page;
        }
      }
    },
    farmerIds: (factory_id) => read(() => deliveries.farmerIds(factory_id)),
    factories: () => read(deliveries.factories),
    summaries: ({ factory_id, kind, id }, { from, to }) =>
      read(() =>
        sql<{ day: Day; body: string }>(
          `SELECT day, body FROM summaries INDEXED BY summaries_by_place
           WHERE factory_id = ? AND kind = ? AND id = ? AND day BETWEEN ? AND ? ORDER BY day`,
        )
          .all(factory_id, kind, id, from, to)
          .map(({ day, body }) => summaryFrom(day, body)),
      ),
    places: (only) => read(() => placesOf(only)),
  };
}
