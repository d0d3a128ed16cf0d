import type { AnyBulkWriteOperation, ClientSession, Document, Filter, Sort } from "mongodb";
import type { JsonObject } from "../../domain/json.js";
import type { Clock } from "../../ports/clock.js";
import type { ClaimRequest, DueScope, FarmerResult, Ledger } from "../../ports/ledger.js";
import { changeAnalyses } from "./analysis-documents.js";
import type { MarkDocument } from "./collections.js";
import type { Connection } from "./connection.js";
import { mongoDays } from "./mongo-days.js";
import { insertOutbox } from "./mongo-records.js";
import { farmerId, writeMarks } from "./write-marks.js";

const HELD = { holder: { $exists: true } };
const ORDERS: Record<DueScope, { sort: Sort; hint: Document }> = {
  critical: { sort: { due_at: 1 }, hint: { urgent: 1, due_at: 1 } },
  expired: { sort: { due_at: 1 }, hint: { due_at: 1 } },
  all: { sort: { place: 1 }, hint: { place: 1 } },
};

function freeAndDue({ scope, now, marked_by, factory_id }: ClaimRequest): Filter<MarkDocument> {
  const due = { critical: { urgent: true }, expired: { due_at: { $lte: now } }, all: {} }[scope];
  return { ...due, factory_id, lease_until: { $lte: now }, marked_at: { $lte: marked_by } };
}

function released(fields: Partial<MarkDocument> = {}) {
  return { $set: { ...fields, lease_until: 0 }, $unset: { holder: true } } as const;
}

function finish({ _id, marked_again }: MarkDocument, { waiting }: FarmerResult): AnyBulkWriteOperation<MarkDocument> {
  const filter = { _id };
  if (marked_again !== undefined) {
    return { updateOne: { filter, update: released(waiting ? {} : { marked_at: marked_again }) } };
  }
  if (!waiting) return { deleteOne: { filter } };
  return { updateOne: { filter, update: released({ from: waiting.from, due_at: waiting.due_at, urgent: false }) } };
}

export function mongoLedger(connection: Connection, clock: Clock): Ledger {
  const { run, transact, marks, reviews, analyses } = connection;

  /** Each document is leased atomically, and only while it is still free. */
  async function lease(request: ClaimRequest): Promise<MarkDocument[]> {
    const { holder, lease_until, limit, scope } = request;
    const free = freeAndDue(request);
    const take = { $set: { holder, lease_until }, $unset: { marked_again: true } } as const;
    if (limit === 1) {
      const taken = await marks.findOneAndUpdate(free, take, ORDERS[scope]);
      return taken ? [taken] : [];
    }
    for (;;) {
      const wanted = await marks.find(free, { ...ORDERS[scope], limit, projection: { _id: 1 } }).toArray();
      if (wanted.length === 0) return [];
      await marks.updateMany({ ...free, _id: { $in: wanted.map(({ _id }) => _id) } }, take, { hint: "_id_" });
      const taken = new Map((await marks.find({ holder }).toArray()).map((mark) => [mark._id, mark]));
      if (taken.size > 0) return wanted.flatMap(({ _id }) => taken.get(_id) ?? []);
    }
  }

  /** The fence: each mark is read and written here, so a lease taken over meanwhile undoes the whole transaction. */
  async function commit(session: ClientSession, holder: string, results: FarmerResult[]): Promise<boolean[]> {
    const found = await marks.find({ holder }, { session, batchSize: results.length + 1 }).toArray();
    const held = new Map(found.map((mark) => [mark._id, mark]));
    const finishes: AnyBulkWriteOperation<MarkDocument>[] = [];
    const stored = results.map((result) => {
      const mark = held.get(farmerId(result));
      if (mark) finishes.push(finish(mark, result));
      return held.delete(farmerId(result));
    });
    if (finishes.length === 0) return stored;
    await marks.bulkWrite(finishes, { session, ordered: false });

    const accepted = results.filter((_result, index) => stored[index]);
    const ids = accepted.flatMap(({ retired, amended, added }) =>
      [...retired, ...amended, ...added.map(({ analysis }) => analysis)].map(({ id }) => id),
    );
    const changes = await changeAnalyses(connection, session, clock, ids);
    for (const { retired, amended, added } of accepted) {
      for (const { id, superseded_by } of retired) changes.retire(id, superseded_by);
      for (const { id, filing, basis } of amended) changes.amend(id, filing, basis);
      for (const { analysis, basis } of added) changes.insert(analysis, basis);
    }
    await changes.save();
    const outbox = accepted.flatMap((result) => result.outbox);
    await insertOutbox(connection, session, outbox);
    return stored;
  }

  return {
    ...mongoDays(connection),
    mark: (given) => transact((session) => writeMarks(connection, session, given)),
    takeReviews: () =>
      run(async () => {
        const found = await reviews.find().toArray();
        if (found.length > 0) await marks.updateMany(HELD, { $min: { marked_again: clock.now().getTime() } });
        return found.map(({ _id, from, token }) => ({ factory_id: _id, from, token }));
      }),
    finishReview: async ({ factory_id, token }) =>
      void (await run(() => reviews.deleteOne({ _id: factory_id, token }))),
    async claim(request) {
      const taken = await run(() => lease(request));
      return taken.map(({ factory_id, farmer_id, from, publish }) => ({ factory_id, farmer_id, from, publish }));
    },
    renew: async (holder, lease_until) =>
      (await run(() => marks.updateMany({ holder }, { $set: { lease_until } }))).matchedCount > 0,
    release: async (holder) => void (await run(() => marks.updateMany({ holder }, released()))),
    async holders(marked_by) {
      const filter = { ...HELD, marked_at: { $lte: marked_by } };
      return (await run(() => marks.distinct("holder", filter))).filter((holder) => holder !== undefined);
    },
    async leases() {
      const held = await run(() => marks.find(HELD).toArray());
      return held.map(({ factory_id, farmer_id, from, publish, holder = "", lease_until }) => {
        return { factory_id, farmer_id, from, publish, holder, lease_until };
      });
    },
    async rewind(now, latest) {
      const ahead = { $or: [{ marked_at: { $gt: latest } }, { lease_until: { $gt: latest } }] };
      await run(() => marks.updateMany(ahead, { ...released(), $min: { marked_at: now, due_at: now } }));
    },
    ids: ({ factory_id, farmer_id }) =>
      run(() => analyses.distinct("_id", { farmer_id, factory_id, scope: "deliveries" })),
    async entries({ factory_id, farmer_id }, since = "") {
      const options = { projection: { "_filed.current": 1, "_filed.basis": 1 }, hint: "by_farmer", batchSize: 10_000 };
      const found = await run(() =>
        analyses.find({ farmer_id, factory_id, "_filed.day": { $gte: since } }, options).toArray(),
      );
      return found.flatMap(({ _id, _filed: { current, basis } }) =>
        basis === null ? [] : [{ id: _id, current, basis: JSON.parse(basis) as JsonObject }],
      );
    },
    commit: (holder, results) => transact((session) => commit(session, holder, results)),
    count: (which) =>
      run(() =>
        which === "all" ? marks.countDocuments({}, { hint: "_id_" }) : marks.countDocuments({ urgent: true }),
      ),
  };
}
