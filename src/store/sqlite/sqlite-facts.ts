import { setImmediate as nextTurn } from "node:timers/promises";
import { compareText } from "../../domain/compare-text.js";
import { type DayRange, dayOf } from "../../domain/day.js";
import type { DaySummary, Place } from "../../domain/day-summary.js";
import type { Delivery } from "../../domain/delivery.js";
import { type FactAddress, type FactKind, type Facts, factAddress } from "../../domain/fact.js";
import type { FarmerKey } from "../../domain/farmer.js";
import type { FactChange, FactStore } from "../../ports/fact-store.js";
import { deliveryBody, deliveryFrom } from "../delivery-body.js";
import type { Connection } from "./connection.js";
import { writeMarks } from "./sqlite-ledger.js";

const PAGE = 1000;

export function sqliteFacts(connection: Connection): FactStore {
  const { sql, column, read, write } = connection;

  function lookUp<Kind extends FactKind>(kind: Kind, addresses: FactAddress[]): (Facts[Kind] | null)[] {
    const [statement, parse] =
      kind === "deliveries"
        ? [column("SELECT body FROM deliveries WHERE factory_id = ? AND delivery_id = ?"), deliveryFrom]
        : [column(`SELECT body FROM facts WHERE kind = '${kind}' AND scope = ? AND key = ?`), JSON.parse];
    return addresses.map(({ scope, key }) => {
      const body = statement.get(scope, key);
      return body === undefined ? null : (parse(body) as Facts[Kind]);
    });
  }

  function apply<Kind extends FactKind, Change extends FactChange<Facts[Kind]>>(kind: Kind, change: Change): Change {
    if (kind === "deliveries") {
      const put = sql(
        `INSERT INTO deliveries (factory_id, delivery_id, farmer_id, day, body) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET farmer_id = excluded.farmer_id, day = excluded.day, body = excluded.body`,
      );
      // In this order a large batch visits each page of an index once, and a farmer's rows lie together.
      for (const each of (change.records as Delivery[]).toSorted((a, b) => compareText(a.farmer_id, b.farmer_id))) {
        put.run(each.factory_id, each.delivery_id, each.farmer_id, dayOf(each.delivered_at), deliveryBody(each));
      }
    } else if (change.records.length > 0) {
      sql("INSERT INTO fact_versions VALUES (?, 1) ON CONFLICT DO UPDATE SET version = version + 1").run(kind);
      const put = sql("INSERT OR REPLACE INTO facts (kind, scope, key, body) VALUES (?, ?, ?, ?)");
      for (const record of change.records) {
        const { scope, key } = factAddress(kind, record);
        put.run(kind, scope, key, JSON.stringify(record));
      }
    }
    writeMarks(connection, change.marks);
    return change;
  }

  function deliveriesOf({ factory_id, farmer_id }: FarmerKey, { from, to }: DayRange): Delivery[] {
    return column(
      `SELECT body FROM deliveries INDEXED BY deliveries_by_farmer
       WHERE factory_id = ? AND farmer_id = ? AND day BETWEEN ? AND ?`,
    )
      .all(factory_id, farmer_id, from, to)
      .map(deliveryFrom);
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

  return {
    update(kind, records, decide) {
      const addresses = records.map((record) => factAddress(kind, record));
      return write(() => apply(kind, decide(lookUp(kind, addresses))));
    },
    updateAmong: (delivery, range, decide) =>
      write(() => {
        const [stored = null] = lookUp("deliveries", [factAddress("deliveries", delivery)]);
        return apply("deliveries", decide(stored, deliveriesOf(delivery, range)));
      }),
    find(kind, scope, keys) {
      const addresses = keys.map((key) => ({ scope, key }));
      return read(() => lookUp(kind, addresses));
    },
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
    deliveriesOf: (farmer, range) => read(() => deliveriesOf(farmer, range)),
    deliveriesOn: (factory_id, day) =>
      pages(
        (last?: [number, string]) =>
          sql<[number, string]>(
            `SELECT sequence, body FROM deliveries INDEXED BY deliveries_by_day
             WHERE factory_id = ? AND day = ? AND sequence > ? ORDER BY sequence LIMIT ${PAGE}`,
          )
            .raw()
            .all(factory_id, day, last?.[0] ?? 0),
        (row) => deliveryFrom(row[1]),
      ),
    // A body starts with its time, so the greatest is the last.
    lastDeliveries: ({ from, to }, only) =>
      pages(
        (last?: FarmerKey & { body: string }) =>
          sql<FarmerKey & { body: string }>(
            `SELECT factory_id, farmer_id, max(body) AS body FROM deliveries INDEXED BY deliveries_by_farmer
             WHERE ${only === undefined ? "(factory_id, farmer_id) > (?, ?)" : "factory_id = ? AND farmer_id > ?"}
             AND day BETWEEN ? AND ? GROUP BY factory_id, farmer_id ORDER BY factory_id, farmer_id LIMIT ${PAGE}`,
          ).all(last?.factory_id ?? only ?? "", last?.farmer_id ?? "", from, to),
        (row) => deliveryFrom(row.body),
      ),
    summaries: ({ factory_id, kind, id }, { from, to }) =>
      read(() =>
        column(
          `SELECT body FROM summaries INDEXED BY summaries_by_place
           WHERE factory_id = ? AND kind = ? AND id = ? AND day BETWEEN ? AND ? ORDER BY day`,
        )
          .all(factory_id, kind, id, from, to)
          .map((body) => JSON.parse(body) as DaySummary),
      ),
    places: (only) =>
      read(() =>
        sql<Place & DayRange>(
          `SELECT factory_id, kind, id, min(day) AS "from", max(day) AS "to" FROM summaries INDEXED BY summaries_by_place
           ${only === undefined ? "" : "WHERE factory_id = @only"} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`,
        ).all({ only }),
      ),
  };
}
