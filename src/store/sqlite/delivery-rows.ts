import type { Day, DayRange } from "../../domain/day.js";
import type { Delivery } from "../../domain/delivery.js";
import type { FactAddress } from "../../domain/fact.js";
import type { FarmerKey } from "../../domain/farmer.js";
import { addTo, groupBy, sortedGroups } from "../../domain/group-by.js";
import type { FactEntry, FactLookup } from "../../ports/fact-store.js";
import { type PackedBody, packedBody, unpackedDelivery } from "../delivery-body.js";
import type { Connection } from "./connection.js";
import { dayFrom, storedDay } from "./stored-day.js";

export const PAGE = 1000;
/** A removed delivery's row keeps its history, on a day that no range includes. */
const NO_DAY = -1;
const FACTORY = "(SELECT number FROM factories WHERE factory_id = ?)";

type Row = [delivery_id: string, farmer_id: string, day: number, body: PackedBody, extra: number];
type EntryRow = [delivery_id: string, farmer_id: string, day: number, body: PackedBody | null, history: string | null];

/** Rows leave SQLite as one JSON text, which takes half the time of handing over each cell. */
function asJson(extra: string): string {
  const cells = `concat_ws(',', json_quote(delivery_id), json_quote(farmer_id), day, coalesce(body, 'null'), ${extra})`;
  return `'[' || coalesce(group_concat('[' || ${cells} || ']'), '') || ']'`;
}
const ROWS = asJson("sequence");
const ENTRIES = asJson("json_quote(history)");

type Written = {
  scope: string;
  key: string;
  farmer_id: string;
  day: number;
  body: string | null;
  history: string | null;
};

function written({ scope, key, record, history }: FactEntry<Delivery>): Written {
  if (!record) return { scope, key, farmer_id: "", day: NO_DAY, body: null, history };
  return {
    scope,
    key,
    farmer_id: record.farmer_id,
    day: storedDay(record.delivered_at),
    body: packedBody(record),
    history,
  };
}

/** By ten days, and then by farmer. Rows are read by day and by farmer, and either then finds its pages in the cache. */
function inReadingOrder(rows: Written[]): Written[][] {
  const stretches = new Map<number, Written[]>();
  for (const own of sortedGroups(rows, (row) => row.farmer_id)) {
    for (const row of own) addTo(stretches, Math.floor(row.day / 10), row);
  }
  return [...stretches].sort(([first], [second]) => first - second).map(([, stretch]) => stretch);
}

export type DeliveryRows = {
  entries(lookup: FactLookup): FactEntry<Delivery>[];
  /** Leaves each one's history as it is. */
  putRecords(deliveries: Delivery[]): void;
  putEntries(entries: FactEntry<Delivery>[]): void;
  ofFarmer(farmer: FarmerKey, range: DayRange): Delivery[];
  /** A page of rows after a sequence number, and the last of theirs. */
  onDay(factory_id: string, day: Day, after: number): { deliveries: Delivery[]; last: number };
  /** Of those of these farmers who delivered in the range. */
  lastOfEach(factory_id: string, range: DayRange, farmerIds: string[]): Delivery[];
  farmerIds(factory_id: string): string[];
  factories(): string[];
  /** Of a span of sequence numbers, those whose history holds more than one statement. Null past the end. */
  restated(from: number, to: number): FactAddress[] | null;
};

/** The table of deliveries. Call these inside a read or a write. */
export function deliveryRows({ sql, column }: Connection): DeliveryRows {
  function select<Selected>(query: string, ...values: unknown[]): Selected[] {
    return JSON.parse(column(query).get(...values) ?? "[]");
  }
  function deliveriesIn(rows: Row[], factory_id: string): Delivery[] {
    return rows.map(([key, farmer_id, day, body]) => unpackedDelivery(body, key, factory_id, farmer_id, dayFrom(day)));
  }

  function matching(addresses: FactAddress[], condition: string): FactEntry<Delivery>[] {
    const query = `SELECT ${ENTRIES} FROM json_each(?) AS wanted CROSS JOIN deliveries INDEXED BY deliveries_by_id
      ON factory = ${FACTORY} AND ${condition}`;
    // Sorted, the keys of a large batch visit each page of the index once.
    return [...groupBy(addresses, (address) => address.scope)].flatMap(([scope, own]) =>
      select<EntryRow>(query, JSON.stringify(own.map(({ key }) => key).sort()), scope).map(
        ([key, farmer_id, day, body, history]) => {
          return { scope, key, record: body && unpackedDelivery(body, key, scope, farmer_id, dayFrom(day)), history };
        },
      ),
    );
  }

  function factoryNumbers(): (factory_id: string) => number {
    const numbers = new Map<string, number>();
    return (factory_id) => {
      if (!numbers.has(factory_id)) {
        sql("INSERT OR IGNORE INTO factories (factory_id) VALUES (?)").run(factory_id);
        numbers.set(factory_id, column<number>(`SELECT ${FACTORY}`).get(factory_id) ?? 0);
      }
      return numbers.get(factory_id) ?? 0;
    };
  }

  function put(entries: FactEntry<Delivery>[], history: "excluded.history" | "history"): void {
    const numberOf = factoryNumbers();
    const remove = sql("DELETE FROM deliveries WHERE factory = ? AND delivery_id = ?");
    const upsert = sql(
      `INSERT INTO deliveries (factory, delivery_id, farmer_id, day, body, history) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE
       SET farmer_id = excluded.farmer_id, day = excluded.day, body = excluded.body, history = ${history}`,
    );
    for (const stretch of inReadingOrder(entries.map(written))) {
      for (const { scope, key, farmer_id, day, body, history } of stretch) {
        if (body === null && history === null) remove.run(numberOf(scope), key);
        else upsert.run(numberOf(scope), key, farmer_id, day, body, history);
      }
    }
  }

  /** Most factories never use a receipt number twice, and are spared a search for each row's namesakes. */
  function mayExist(families: FactAddress[]): FactAddress[] {
    const anyReused = column(
      "SELECT 1 FROM deliveries INDEXED BY deliveries_reused WHERE instr(delivery_id, '~') LIMIT 1",
    );
    return families.length === 0 || anyReused.get() !== undefined
      ? families
      : families.filter(({ key }) => !key.includes("~"));
  }

  return {
    entries: ({ addresses, families = [] }) => [
      ...matching(addresses, "delivery_id = wanted.value"),
      // The turn is in digits, and a colon comes next after them.
      ...matching(mayExist(families), "delivery_id >= wanted.value || '0' AND delivery_id < wanted.value || ':'"),
    ],
    putRecords(deliveries) {
      const entries = deliveries.map((record) => {
        return { scope: record.factory_id, key: record.delivery_id, record, history: null };
      });
      put(entries, "history");
    },
    putEntries: (entries) => put(entries, "excluded.history"),
    ofFarmer({ factory_id, farmer_id }, { from, to }) {
      const query = `SELECT ${ROWS} FROM deliveries INDEXED BY deliveries_by_farmer
        WHERE factory = ${FACTORY} AND farmer_id = ? AND day BETWEEN ? AND ?`;
      return deliveriesIn(select(query, factory_id, farmer_id, storedDay(from), storedDay(to)), factory_id);
    },
    onDay(factory_id, day, after) {
      const query = `SELECT ${ROWS} FROM (SELECT * FROM deliveries INDEXED BY deliveries_by_day
        WHERE factory = ${FACTORY} AND day = ? AND sequence > ? ORDER BY sequence LIMIT ${PAGE})`;
      const rows = select<Row>(query, factory_id, storedDay(day), after);
      return { deliveries: deliveriesIn(rows, factory_id), last: Math.max(after, ...rows.map((row) => row[4])) };
    },
    lastOfEach(factory_id, { from, to }, farmerIds) {
      // A body starts with its time of day, after the day itself where the first release wrote it.
      const query = `SELECT ${ROWS} FROM (
        SELECT sequence, delivery_id, farmer_id, day, body, max(day || substr(body, instr(body, 'T')))
        FROM deliveries INDEXED BY deliveries_by_farmer
        WHERE factory = ${FACTORY} AND farmer_id IN (SELECT value FROM json_each(?)) AND day BETWEEN ? AND ?
        GROUP BY farmer_id)`;
      return deliveriesIn(
        select(query, factory_id, JSON.stringify(farmerIds), storedDay(from), storedDay(to)),
        factory_id,
      );
    },
    farmerIds: (factory_id) =>
      // It steps from one farmer to the next in the index, where DISTINCT would pass every delivery.
      column(
        `WITH RECURSIVE farmers (id) AS (SELECT '' UNION ALL
           SELECT (SELECT min(farmer_id) FROM deliveries WHERE factory = ${FACTORY} AND farmer_id > id)
           FROM farmers WHERE id IS NOT NULL)
         SELECT id FROM farmers WHERE id > ''`,
      ).all(factory_id),
    factories: () =>
      column(
        `SELECT factory_id FROM factories
         WHERE EXISTS (SELECT 1 FROM deliveries WHERE factory = number AND day > ${NO_DAY}) ORDER BY 1`,
      ).all(),
    restated(from, to) {
      if (from > (column<number | null>("SELECT max(sequence) FROM deliveries").get() ?? -1)) return null;
      return sql<FactAddress>(
        `SELECT factory_id AS scope, delivery_id AS key FROM deliveries CROSS JOIN factories ON number = factory
         WHERE sequence >= ? AND sequence < ? AND instr(history, ',')`,
      ).all(from, to);
    },
  };
}
