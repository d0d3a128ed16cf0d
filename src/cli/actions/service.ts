import { readFile, stat } from "node:fs/promises";
import { localCaller } from "../../app/local-caller.js";
import type { DeadLetter, DeadLetters } from "../../app/service/dead-letters.js";
import { messageOf, SababuError } from "../../domain/sababu-error.js";
import { type Decoding, decodeText } from "../../text/decode-text.js";
import { parseYaml } from "../../text/parse-yaml.js";
import { printList, printOne } from "../print.js";
import type { CommonOptions, Run } from "../subcommand.js";

type Signed = CommonOptions & { by?: string };
type FarmerFlags = Signed & { factory: string };

const DEFINITION_BYTES = 256 * 1024;

const who = ({ by }: Signed): string => localCaller(by).name;

async function* everyLetter(letters: DeadLetters): AsyncIterable<DeadLetter> {
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: Awaited<ReturnType<DeadLetters["list"]>> = await letters.list({ cursor });
    yield* page.items;
    cursor = page.next_cursor;
  }
}

export function listDeadLetters({ sababu }: Run, { format }: CommonOptions): Promise<void> {
  return printList(everyLetter(sababu.service.deadLetters), format, {
    id: (letter) => letter.id,
    direction: (letter) => letter.direction,
    at: (letter) => letter.at,
    attempts: (letter) => letter.attempts,
    reason: (letter) => letter.reason,
  });
}

export async function replayDeadLetters(
  { sababu, signal }: Run,
  given: string[],
  { all = false, format }: CommonOptions & { all?: boolean },
): Promise<void> {
  if (all === given.length > 0) throw new SababuError("request_invalid", "Give the ids to replay, or --all.");
  const letters = sababu.service.deadLetters;
  const ids = [...given];
  if (all) for await (const { id } of everyLetter(letters)) ids.push(id);
  const outcomes: { id: string; status: string; reason: string | null }[] = [];
  for (const id of ids) {
    signal.throwIfAborted();
    try {
      outcomes.push({ ...(await letters.replay(id)), reason: null });
    } catch (error) {
      if (!(error instanceof SababuError)) throw error;
      outcomes.push({ id, status: "failed", reason: error.message });
      process.exitCode = 1;
    }
  }
  await printList(outcomes, format);
}

export async function exportFarmer({ sababu }: Run, farmer_id: string, flags: FarmerFlags): Promise<void> {
  const found = await sababu.service.farmers.export({ factory_id: flags.factory, farmer_id }, who(flags));
  await printOne(found, flags.format === "table" ? "json" : flags.format);
}

export async function eraseFarmer({ sababu }: Run, farmer_id: string, flags: FarmerFlags): Promise<void> {
  const erasure = await sababu.service.farmers.erase({ factory_id: flags.factory, farmer_id }, who(flags));
  const { factory_id, erased, still_in_backups, log_hash } = erasure;
  const backups = still_in_backups.map((path) => `  ${path}`);
  await printOne(erasure, flags.format, () => [
    `Erased the personal data of farmer ${farmer_id}, of the factory ${factory_id}:`,
    ...Object.entries(erased).map(([what, count]) => `  ${what.replaceAll("_", " ")}: ${count}`),
    ...(backups.length > 0 ? ["It is still in these backups, until newer ones replace them:", ...backups] : []),
    `Audit log: ${log_hash}`,
  ]);
}

async function readDefinition(file: string, decoding: Decoding): Promise<unknown> {
  try {
    if ((await stat(file)).size > DEFINITION_BYTES) throw new Error(`it is over ${DEFINITION_BYTES} bytes`);
    return parseYaml(await decodeText(file, await readFile(file), decoding));
  } catch (cause) {
    throw new SababuError("definition_invalid", `Cannot read ${file} as YAML: ${messageOf(cause)}`, { cause });
  }
}

export async function addDefinition(
  { sababu, progress }: Run,
  file: string,
  flags: Signed & { encoding?: string },
): Promise<void> {
  const decoding = { encoding: flags.encoding, warn: (message: string) => progress.warn(message) };
  const added = await sababu.definitions.put(await readDefinition(file, decoding), who(flags));
  await printOne(added, flags.format, () => [`${added.type} is in force, as version ${added.version}.`]);
}

export async function removeDefinition({ sababu }: Run, type: string, flags: Signed): Promise<void> {
  await sababu.definitions.remove(type, who(flags));
  await printOne({ removed: type }, flags.format);
}
