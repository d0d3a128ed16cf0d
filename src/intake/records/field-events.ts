import type { FieldEvent } from "../../domain/field-event.js";
import {
  COLLECTION_POINT_ID,
  FACTORY_ID,
  FARMER_ID,
  factoryOf,
  localDayOf,
  NOTES,
  REGION_ID,
  type RecordReader,
  snakeCase,
} from "./common-fields.js";

const USUAL_KINDS: [spellings: RegExp, kind: string][] = [
  [/^(prun(e|ed|ing)|kupogoa)$/, "pruning"],
  [/^(hail(_?storms?|_?stones?|_damage)?|mvua_ya_mawe)$/, "hail"],
  [/^frost(_damage|_bite)?$/, "frost"],
  [/^((missed|no)_(collection|pick_?up)|collection_missed|not_collected)$/, "missed_collection"],
  [/^(fertili[sz](er|ed|ing)(_applied|_application)?|top_?dressing|mbolea)$/, "fertiliser"],
];

export const fieldEvents: RecordReader<FieldEvent> = {
  spec: () => ({
    what: "field events",
    sheetNames: /event|diary|activit/i,
    required: [["date"], ["kind"], ["farmer_id", "collection_point_id", "region_id"]],
    fields: {
      date: { names: ["event date", "date time", "timestamp", "day", "when", "tarehe"], type: "date" },
      kind: {
        names: [
          "event kind",
          "event type",
          "event",
          "field event",
          "activity",
          "operation",
          "incident",
          "what happened",
          "type",
          "tukio",
        ],
      },
      factory_id: FACTORY_ID,
      farmer_id: FARMER_ID,
      collection_point_id: COLLECTION_POINT_ID,
      region_id: REGION_ID,
      notes: NOTES,
    },
  }),

  start: (options) => ({
    toRecord(row) {
      const whose = {
        factory_id: factoryOf(row, options),
        farmer_id: row.id("farmer_id"),
        region_id: row.id("region_id"),
      };
      const collection_point_id = row.id("collection_point_id");
      const date = localDayOf(row, whose, options) ?? row.refuse("date", "date is missing");
      const written = snakeCase(row.required("kind")) || row.refuse("kind", "kind is missing");
      if ((whose.farmer_id ?? collection_point_id ?? whose.region_id) === null) {
        row.refuse(null, "it names no farmer, collection point or region");
      }
      const kind = USUAL_KINDS.find(([spellings]) => spellings.test(written))?.[1] ?? written;
      return { date, kind, ...whose, collection_point_id, notes: row.text("notes") };
    },
  }),
};
