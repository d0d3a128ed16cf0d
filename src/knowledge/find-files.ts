import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import type { KnowledgeSettings } from "../config/knowledge-settings.js";
import { messageOf } from "../domain/sababu-error.js";
import type { Progress } from "../ports/progress.js";
import { unreadable } from "./reading/block.js";
import { checkSize, type DocumentFile, READABLE_ENDINGS } from "./reading/read-document.js";

/** The path itself, or the documents under it if it is a folder. Hidden files and Word's lock files are passed over. */
export async function documentPaths(path: string, progress: Progress): Promise<string[]> {
  if (!(await stat(path).catch(() => null))?.isDirectory()) return [path];
  const found: string[] = [];
  for (const entry of (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const inner = join(path, entry.name);
    if (/^(\.|~\$)/.test(entry.name)) continue;
    if (entry.isDirectory()) found.push(...(await documentPaths(inner, progress)));
    else if (READABLE_ENDINGS.includes(extname(inner).toLowerCase())) found.push(inner);
    else progress.warn(`Skipped ${inner}: not a Markdown, text, PDF or DOCX file.`);
  }
  return found;
}

export async function openDocumentFile(path: string, settings: KnowledgeSettings): Promise<DocumentFile> {
  const cannotOpen = (error: NodeJS.ErrnoException): never => {
    const why = error.code === "ENOENT" ? "does not exist." : `cannot be opened (${messageOf(error)}).`;
    throw unreadable("document_unreadable", path, why);
  };
  const found = await stat(path).catch(cannotOpen);
  if (!found.isFile()) throw unreadable("document_unreadable", path, "is not a file.");
  checkSize(path, found.size, settings);
  return { name: path, bytes: await readFile(path).catch(cannotOpen) };
}
