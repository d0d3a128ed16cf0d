import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { contentPath } from "../config/content-path.js";
import { knowledgeSettings } from "../config/knowledge-settings.js";
import { type Edition, keyOf } from "./document.js";
import { readDocument } from "./reading/read-document.js";

async function readEntry(path: string): Promise<Edition> {
  const draft = await readDocument({ name: path, bytes: await readFile(path) }, knowledgeSettings.parse({}));
  const content = {
    document_id: `starter-${draft.document_id}`,
    title: draft.title,
    domain: basename(dirname(path)),
    source: draft.source,
    conditions: draft.conditions,
    passages: draft.passages,
  };
  return { ...content, key: keyOf(content), version: 1, origin: "starter" };
}

async function readEntries(): Promise<Map<string, Edition>> {
  const folder = contentPath("knowledge");
  const files = (await readdir(folder, { recursive: true })).filter((file) => file.endsWith(".md")).sort();
  const entries = await Promise.all(files.map((file) => readEntry(join(folder, file))));
  return new Map(entries.map((entry) => [entry.document_id, entry]));
}

let entries: Promise<ReadonlyMap<string, Edition>> | null = null;

/** The entries in content/knowledge/, one folder a domain. They are read from the package and never stored. */
export function starterLibrary(): Promise<ReadonlyMap<string, Edition>> {
  entries ??= readEntries();
  return entries;
}
