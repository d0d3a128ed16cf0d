import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { parseConfig } from "./parse-config.js";

const DEFAULT_FILE = "sababu.yaml";

/** The settings that a YAML or JSON file states, checked but without defaults. Only the default file may be absent. */
export async function readConfigFile(file: string | undefined): Promise<unknown> {
  if (file === undefined && !existsSync(DEFAULT_FILE)) return {};
  const path = file ?? DEFAULT_FILE;
  const { parse } = await import("yaml");
  let stated: unknown;
  try {
    // The parser takes a lone carriage return for text, so one comment would swallow the whole file.
    stated = parse((await readFile(path, "utf8")).replace(/\r\n?/g, "\n")) ?? {};
  } catch (cause) {
    throw new SababuError("config_unreadable", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
  parseConfig(stated, path);
  return stated;
}
