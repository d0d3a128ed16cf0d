import { strToU8, zipSync } from "fflate";
import type { DocumentFile } from "../reading/read-document.js";

export function textFile(name: string, text: string): DocumentFile {
  return { name, bytes: Buffer.from(text) };
}

/** Each page is a list of lines, each with its size in points. */
export function pdfFile(pages: [size: number, text: string][][], encrypted = false): DocumentFile {
  const font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${3 + page * 2} 0 R`).join(" ")}] >>`,
    ...pages.flatMap((lines, page) => {
      const drawing = `BT 50 780 Td ${lines.map(([size, text]) => `/F ${size} Tf 0 -${size + 3} Td (${text}) Tj`).join(" ")} ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources ${font} /Contents ${4 + page * 2} 0 R >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  const key = `<${"ab".repeat(32)}>`;
  const lock = encrypted ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>` : "";
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return textFile("manual.pdf", `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${lock} >>\n%%EOF`);
}

export function wordParagraph(text: string, style?: string): string {
  return `<w:p>${style === undefined ? "" : `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}<w:r><w:t>${text}</w:t></w:r></w:p>`;
}

export function docxFile(body: string): DocumentFile {
  const styles = '<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>';
  const parts = {
    "word/document.xml": strToU8(`<w:document><w:body>${body}</w:body></w:document>`),
    "word/styles.xml": strToU8(styles),
  };
  return { name: "manual.docx", bytes: zipSync(parts) };
}
