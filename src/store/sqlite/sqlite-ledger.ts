import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../domain/json.js";
import { OUTBOX } from "../../domain/outbox-entry.js";
import type { Clock } from "../../ports/clock.js";
import type { Claim, DueScope, FarmerResult, Lease, Ledger, Marks, StaleDay, TakenReview } from "../../ports/ledger.js";
import type { AnalysisRows } from "./analysis-rows.js";
import type { Connection } from "./connection.js";
import { insertRecord } from "./sqlite-records.js";
import { summaryBody } from "./summary-body.js";

const FREE = "lease_until <= @now AND marked_at <= @marked_by AND factory_id = coalesce(@factory_id, factory_id)";
const DUE: Record<DueScope, string> = {
  critical: `marks INDEXED BY marks_urgent WHERE urgent = 1 AND ${FREE} ORDER BY due_at`,
  expired: `marks INDEXED BY marks_by_due WHERE due_at <= @now AND ${FREE} ORDER BY due_at`,
  all: `marks INDEXED BY marks_by_place WHERE ${FREE} ORDER BY place`,
};
const FARMER = "factory_id = ? AND farmer_id = ?";

/** Within a write. */
export function writeMarks({ sql }: Connection, { farmers = [], days = [], reviews = [] }: Marks): void {
  // The condition spares a bulk import from rewriting a mark that says it all already.
  const markFarmer = sql(
    `INSERT INTO marks (factory_id, farmer_id, from_day, due_at, marked_at, urgent, publish, place)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET from_day = min(from_day, excluded.from_day), due_at = min(due_at, excluded.due_at),
       marked_at = min(marked_at, excluded.marked_at), urgent = max(urgent, excluded.urgent), place = excluded.place,
       publish = max(publish, excluded.publish), marked_again = coalesce(marked_again, excluded.marked_at)
     WHERE holder IS NOT NULL OR excluded.from_day < from_day OR excluded.due_at < due_at
       OR excluded.marked_at < marked_at OR excluded.urgent > urgent OR excluded.place <> place
       OR excluded.publish > publish`,
  );
  for (const { factory_id, farmer_id, from, due_at, marked_at, urgent, publish, place } of farmers) {
    markFarmer.run(factory_id, farmer_id, from, due_at, marked_at, Number(urgent), Number(publish), place);
  }
  const markDay = sql("INSERT INTO days VALUES (?, ?, 1, 0) ON CONFLICT DO UPDATE SET version = version + 1");
  for (const { factory_id, day } of days) markDay.run(factory_id, day);
  for (const { factory_id, from } of reviews) {
    sql(
      `INSERT INTO reviews VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET from_day = min(from_day, excluded.from_day), token = excluded.token`,
    ).run(factory_id, from, randomUUID());
  }
}

export function sqliteLedger(connection: Connection, rows: AnalysisRows, clock: Clock): Ledger {
  const { sql, column, read, write } = connection;

  function commit(holder: string, result: FarmerResult): boolean {
    const farmer = [result.factory_id, result.farmer_id];
    const again = column<number | null>(`SELECT marked_again FROM marks WHERE ${FARMER} AND holder = ?`).get(
      ...farmer,
      holder,
    );
    if (again === undefined) return false;
    for (const { id, superseded_by } of result.retired) rows.retire(id, superseded_by);
    for (const { id, filing, basis } of result.amended) rows.amend(id, filing, basis);
    for (const { analysis, basis } of result.added) rows.insert(analysis, basis);
    for (const entry of result.outbox) insertRecord(connection, OUTBOX, entry);
    const released = "UPDATE marks SET holder = NULL, lease_until = 0";
    if (again !== null) {
      sql(`${released}, marked_at = coalesce(?, marked_at) WHERE ${FARMER}`).run(
        result.waiting ? null : again,
        ...farmer,
      );
    } else if (result.waiting) {
      const { from, due_at } = result.waiting;
      sql(`${released}, urgent = 0, from_day = ?, due_at = ? WHERE ${FARMER}`).run(from, due_at, ...farmer);
    } else sql(`DELETE FROM marks WHERE ${FARMER}`).run(...farmer);
    return true;
  }

  return {
    mark: (marks) => write(() => writeMarks(connection, marks)),
    staleDays: () =>
      read(() =>
        sql<StaleDay>("SELECT factory_id, day, version FROM days WHERE version > summarised ORDER BY 1, 2").all(),
      ),
    saveSummaries: ({ factory_id, day, version }, summaries) =>
      write(() => {
        const advance = sql("UPDATE days SET summarised = ? WHERE factory_id = ? AND day = ? AND summarised < ?");
        if (advance.run(version, factory_id, day, version).changes === 0) return;
        sql("DELETE FROM summaries WHERE factory_id = ? AND day = ?").run(factory_id, day);
        const insert = sql("INSERT INTO summaries (factory_id, day, kind, id, body) VALUES (?, ?, ?, ?, ?)");
        for (const { place, summary } of summaries) {
          insert.run(factory_id, day, place.kind, place.id, summaryBody(summary));
        }
        writeMarks(connection, { reviews: [{ factory_id, from: day }] });
      }),
    takeReviews: () =>
      write(() => {
        const reviews = sql<TakenReview>(`SELECT factory_id, from_day AS "from", token FROM reviews`).all();
        const markHeld = sql("UPDATE marks SET marked_again = coalesce(marked_again, ?) WHERE holder IS NOT NULL");
        if (reviews.length > 0) markHeld.run(clock.now().getTime());
        return reviews;
      }),
    finishReview: ({ factory_id, token }) =>
      write(() => void sql("DELETE FROM reviews WHERE factory_id = ? AND token = ?").run(factory_id, token)),
    claim: (request) =>
      write(() => {
        const claims = sql<Omit<Claim, "publish"> & { publish: number }>(
          `SELECT factory_id, farmer_id, from_day AS "from", publish FROM ${DUE[request.scope]} LIMIT @limit`,
        ).all({ ...request, factory_id: request.factory_id ?? null });
        const lease = sql(`UPDATE marks SET holder = ?, lease_until = ?, marked_again = NULL WHERE ${FARMER}`);
        for (const claim of claims) lease.run(request.holder, request.lease_until, claim.factory_id, claim.farmer_id);
        return claims.map((claim) => ({ ...claim, publish: claim.publish === 1 }));
      }),
    renew: (holder, until) =>
      write(() => sql("UPDATE marks SET lease_until = ? WHERE holder = ?").run(until, holder).changes > 0),
    release: (holder) =>
      write(() => void sql("UPDATE marks SET holder = NULL, lease_until = 0 WHERE holder = ?").run(holder)),
    holders: (marked_by) =>
      read(() =>
        column("SELECT DISTINCT holder FROM marks WHERE holder IS NOT NULL AND marked_at <= ?").all(marked_by),
      ),
    leases: () =>
      read(() =>
        sql<Omit<Lease, "publish"> & { publish: number }>(
          `SELECT factory_id, farmer_id, from_day AS "from", publish, holder, lease_until FROM marks
           WHERE holder IS NOT NULL`,
        )
          .all()
          .map((lease) => ({ ...lease, publish: lease.publish === 1 })),
      ),
    rewind: (now, latest) =>
      write(() => {
        sql(
          `UPDATE marks SET marked_at = min(marked_at, @now), due_at = min(due_at, @now), holder = NULL, lease_until = 0
           WHERE marked_at > @latest OR lease_until > @latest`,
        ).run({ now, latest });
      }),
    entries: ({ factory_id, farmer_id }, since = "") =>
      read(() =>
        sql<{ id: string; current: number; basis: string }>(
          `SELECT id, current, basis FROM analyses INDEXED BY analyses_by_farmer JOIN analysis_bodies USING (sequence)
           WHERE ${FARMER} AND day >= ? AND basis IS NOT NULL`,
        )
          .all(factory_id, farmer_id, since)
          .map(({ id, current, basis }) => ({ id, current: current === 1, basis: JSON.parse(basis) as JsonObject })),
      ),
    ids: ({ factory_id, farmer_id }) =>
      read(() =>
        column(`SELECT id FROM analyses INDEXED BY analyses_by_farmer WHERE ${FARMER} AND scope = 'deliveries'`).all(
          factory_id,
          farmer_id,
        ),
      ),
    async commit(holder, results) {
      for (const { added } of results) for (const { analysis } of added) rows.prepare(analysis);
      return write(() => results.map((result) => commit(holder, result)));
    },
    count: (which) =>
      read(() => column<number>(`SELECT count(*) FROM marks ${which === "all" ? "" : "WHERE urgent = 1"}`).get() ?? 0),
  };
}
