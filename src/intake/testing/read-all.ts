import type { ConfigInput } from "../../config/config-schema.js";
import { parseConfig } from "../../config/parse-config.js";
import { readRecords } from "../read-records.js";
import type { Batch, InputFile, ReadOptions, RecordKind, RecordOf } from "../reading.js";

export type TestOptions = Omit<ReadOptions, "config"> & { config?: ConfigInput };

export function optionsWith(options: TestOptions = {}): ReadOptions {
  return { ...options, config: parseConfig(options.config) };
}

export function inMemory(content: string | Uint8Array, name = "sheet.csv"): InputFile {
  return { name, bytes: typeof content === "string" ? Buffer.from(content) : content };
}

export async function readFile<K extends RecordKind>(
  kind: K,
  file: InputFile,
  options?: TestOptions,
): Promise<Batch<RecordOf[K]>> {
  let all: Batch<RecordOf[K]> | undefined;
  for await (const { records, refused, warnings, reading } of readRecords(kind, file, optionsWith(options))) {
    all ??= { records: [], refused: [], warnings: [], reading };
    all.records.push(...records);
    all.refused.push(...refused);
    all.warnings.push(...warnings);
  }
  if (!all) throw new Error("No batch was read.");
  return all;
}

export function read<K extends RecordKind>(
  kind: K,
  content: string | Uint8Array,
  options?: TestOptions,
): Promise<Batch<RecordOf[K]>> {
  return readFile(kind, inMemory(content), options);
}
