import type { Ledger } from "../../ports/ledger.js";
import type { Connection } from "./connection.js";
import { dayId, summaryDocument } from "./fact-documents.js";
import { writeMarks } from "./write-marks.js";

const MARKS_AT_ONCE = 5000;

export function mongoDays(connection: Connection): Pick<Ledger, "staleDays" | "saveSummaries"> {
  const { run, transact, days, day_marks, summaries } = connection;

  /** A mark goes only once its day is stale. If two replicas count it, the day is summarised twice, and no worse. */
  async function gatherMarks(): Promise<void> {
    for (;;) {
      const marks = await day_marks.find({}, { limit: MARKS_AT_ONCE, batchSize: MARKS_AT_ONCE }).toArray();
      if (marks.length === 0) return;
      const marked = new Map(marks.map(({ factory_id, day }) => [dayId(factory_id, day), { factory_id, day }]));
      await days.bulkWrite(
        [...marked].map(([_id, day]) => ({
          updateOne: {
            filter: { _id },
            update: { $inc: { version: 1 }, $set: { stale: true }, $setOnInsert: { ...day, summarised: 0 } },
            upsert: true,
          },
        })),
      );
      await day_marks.deleteMany({ _id: { $in: marks.map(({ _id }) => _id) } });
      if (marks.length < MARKS_AT_ONCE) return;
    }
  }

  return {
    staleDays: () =>
      run(async () => {
        await gatherMarks();
        const stale = await days.find({ stale: true }, { sort: { factory_id: 1, day: 1 }, hint: "stale" }).toArray();
        return stale.map(({ factory_id, day, version }) => ({ factory_id, day, version }));
      }),
    saveSummaries: ({ factory_id, day, version }, given) =>
      transact(async (session) => {
        const _id = dayId(factory_id, day);
        const advance = [{ $set: { summarised: version, stale: { $gt: ["$version", version] } } }];
        const { matchedCount } = await days.updateOne({ _id, summarised: { $lt: version } }, advance, { session });
        if (matchedCount === 0) return;
        await summaries.deleteMany({ _id: { $gte: `${_id} `, $lt: `${_id}!` } }, { session });
        const documents = given.map(({ place, summary }) => summaryDocument(place, day, summary));
        if (documents.length > 0) await summaries.insertMany(documents, { session });
        await writeMarks(connection, session, { reviews: [{ factory_id, from: day }] });
      }),
  };
}
