import { expect, it } from "vitest";
import { outlineSheet } from "./outline-sheet.js";
import { inMemory, optionsWith } from "./testing/read-all.js";
import { workbook } from "./testing/workbook.js";

it("finds headings under a title, though none is recognised", async () => {
  const outline = await outlineSheet(inMemory("Leaf book\nZzz,Yyy\n1,2\n1,3\n"), optionsWith());
  expect(outline.headings).toEqual([
    { heading: "Zzz", examples: ["1"] },
    { heading: "Yyy", examples: ["2", "3"] },
  ]);
  expect(outline).toMatchObject({ columns: {}, required: [["farmer_id"], ["delivered_at"]], sheets: [] });
});

it("passes over a workbook's cover sheet, and says what it does recognise", async () => {
  const bytes = workbook({
    Cover: [["Kept by", "the clerk"]],
    March: [
      ["Zzz", "Net Kgs"],
      ["007", 12.5],
    ],
  });
  expect(await outlineSheet({ name: "book.xlsx", bytes }, optionsWith())).toMatchObject({
    headings: [{ heading: "Zzz", examples: ["007"] }, { heading: "Net Kgs" }],
    columns: { weight_kg: "Net Kgs" },
    sheets: ["Cover", "March"],
  });
});
