import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { decodeText } from "../text/decode-text.js";
import { parseConfig } from "./parse-config.js";

const DEFAULT_FILE = "sababu.yaml";

/** The settings are read before there is anywhere else to report to, and before any option that they could hold. */
function warnUnlessUtf8(path: string, encoding: string): void {
  if (encoding === "utf-8") return;
  process.emitWarning(
    `${path} is not UTF-8, and was read as ${encoding}. --encoding does not apply to it: save it as UTF-8.`,
  );
}

/** The settings that a YAML or JSON file states, checked but without defaults. Only the default file may be absent. */
export async function readConfigFile(file: string | undefined): Promise<unknown> {
  if (file === undefined && !existsSync(DEFAULT_FILE)) return {};
  const path = file ?? DEFAULT_FILE;
  const { parseYaml } = await import("../text/parse-yaml.js");
  let stated: unknown;
  try {
    const text = await decodeText(path, await readFile(path), {
      onDetected: (encoding) => warnUnlessUtf8(path, encoding),
    });
    stated = parseYaml(text) ?? {};
  } catch (cause) {
    throw new SababuError("config_unreadable", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
  parseConfig(stated, path);
  return stated;
}
