import fc from "fast-check";
import { expect, test } from "vitest";
import { knowledgeSettings } from "../../config/knowledge-settings.js";
import { docxFile, pdfFile, textFile, wordParagraph } from "../testing/sample-files.js";
import { type DocumentFile, readDocument } from "./read-document.js";
import { splitPassages } from "./split-passages.js";

const limits = knowledgeSettings.parse({ max_file_mb: 0.1, max_pages: 3, max_passages: 20 });

async function outline(file: DocumentFile) {
  const { title, passages } = await readDocument(file, limits);
  return [title, ...passages.map(({ heading, page, text }) => [heading, page, text])];
}

test("splits Markdown along its headings, but not those in code", async () => {
  const text =
    "# Mites\nSmall **red**\n[pests](a.md).\n\nSigns\n---\n### Early\n- rust\n- webs\n```\n# not one\n```\n## Spread\nBy wind. <!-- draft -->";
  expect(await outline(textFile("a.md", text))).toEqual([
    "Mites",
    [null, null, "Small red pests."],
    ["Signs > Early", null, "- rust\n- webs\n\n# not one"],
    ["Spread", null, "By wind."],
  ]);
});

test("front matter names the document, whatever its encoding and line ends", async () => {
  const text =
    "\ufeff---\r\ndocument_id: 007\r\ntitle: Thé\r\ndomain: Regional Patterns\r\nsources: [A, B]\r\n---\r\nText.";
  for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text.slice(1), "latin1")]) {
    expect(await readDocument({ name: "a.md", bytes }, limits)).toMatchObject({
      document_id: "007",
      title: "Thé",
      domain: "regional_practices",
      source: "A; B",
    });
  }
});

test("finds headings in plain text, and keeps a text that is one short line", async () => {
  expect(
    await outline(textFile("a.txt", "Field notes\n\nFROST\nIt kills shoots.\n\n2.1 Hail\nIt tears them.")),
  ).toEqual(["Field notes", ["FROST", null, "It kills shoots."], ["FROST > 2.1 Hail", null, "It tears them."]]);
  expect((await outline(textFile("a.txt", "Frost kills shoots")))[1]).toEqual([null, null, "Frost kills shoots"]);
});

test("a PDF's passages have their heading and page, and a page with no text is reported", async () => {
  const file = pdfFile([
    [
      [20, "Manual"],
      [14, "Frost"],
      [10, "Shoots freeze on clear, still nights in the hol-"],
      [10, "lows of a field."],
      [10, "1"],
    ],
    [],
    [
      [10, "They recover slowly afterwards."],
      [14, "Hail"],
      [10, "Leaves are torn."],
    ],
  ]);
  expect(await outline(file)).toEqual([
    "Manual",
    ["Frost", 1, "Shoots freeze on clear, still nights in the hollows of a field."],
    ["Frost", 3, "They recover slowly afterwards."],
    ["Hail", 3, "Leaves are torn."],
  ]);
  expect((await readDocument(file, limits)).warnings).toEqual([expect.stringContaining("1 of 3 pages")]);
});

test("a printed web page loses its header and footer", async () => {
  const printed = (page: number, text: string): [number, string][] => [
    [11, text],
    [8, "3/9/26, 4:59 PM"],
    [8, `handbook ${page}/2`],
  ];
  const texts = [
    "Colonies of mites live under a fine web on the old leaves.",
    "Cold air drains into the valley bottoms on still nights.",
  ];
  const { passages } = await readDocument(pdfFile(texts.map((text, page) => printed(page + 1, text))), limits);
  expect(passages.map(({ text }) => text)).toEqual(texts);
});

test("reads a DOCX's translated heading styles and its tables", async () => {
  const table = `<w:tbl><w:tr><w:tc>${wordParagraph("pH")}</w:tc><w:tc>${wordParagraph("&lt; 5.5")}</w:tc></w:tr></w:tbl>`;
  const file = docxFile(wordParagraph("Manual", "Title") + wordParagraph("Soil", "Titre1") + table);
  expect(await outline(file)).toEqual(["Manual", ["Soil", null, "pH | < 5.5"]]);
});

test.for<[string, DocumentFile]>([
  ["document_scanned", pdfFile([[], []])],
  ["document_scanned", textFile("a.pdf", `${pdfFile([[[8, "Scanned 2024"]]]).bytes}\n% /Subtype /Image`)],
  ["document_encrypted", pdfFile([[[10, "Secret"]]], true)],
  ["document_encrypted", { name: "a.docx", bytes: Buffer.from("d0cf11e0a1b11ae1", "hex") }],
  ["document_empty", textFile("a.pdf", "")],
  ["document_empty", textFile("a.md", "---\ntitle: A\n---\n# A\n \n")],
  ["document_empty", docxFile("<w:p/>")],
  ["document_damaged", textFile("a.pdf", "<html>Not found</html>")],
  ["document_damaged", textFile("a.docx", "PK, cut short")],
  ["document_damaged", textFile("a.txt", "\x89PNG\0\0")],
  ["document_too_large", textFile("a.txt", "word ".repeat(30_000))],
  ["document_too_large", textFile("a.txt", "word ".repeat(6000))],
  ["document_too_large", pdfFile([[], [], [], []])],
  ["document_too_large", docxFile(" ".repeat(1_000_000))],
  ["document_format_unsupported", textFile("a.doc", "text")],
  ["front_matter_invalid", textFile("a.md", "---\ntitle: [open\n---\nText.")],
])("refuses with %s", async ([code, file]) => {
  await expect(readDocument(file, limits)).rejects.toMatchObject({ code, message: expect.stringContaining(file.name) });
});

test("splitting loses no letter and overfills no passage", () => {
  const paragraph = fc.array(fc.constantFrom("Leaf ", "bud. ", "x".repeat(70), "\n"), { minLength: 1, maxLength: 40 });
  const letters = (texts: string[]): string => texts.join("").replace(/\W/g, "");
  fc.assert(
    fc.property(fc.array(paragraph.map((words) => words.join(""))), (texts) => {
      const passages = splitPassages(
        texts.map((text) => ({ text, level: null, page: null })),
        50,
      ).map(({ text }) => text);
      return letters(passages) === letters(texts) && passages.every(({ length }) => length <= 50);
    }),
    { seed: 1 },
  );
});
