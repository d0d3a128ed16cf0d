import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import type { DiagnoseFilesOptions } from "../../app/diagnose-files.js";
import type { Analysis } from "../../domain/analysis.js";
import { SababuError } from "../../domain/sababu-error.js";
import { causeOf } from "../../domain/standing.js";
import type { Imports } from "../../imports/open-imports.js";
import type { Columns } from "../print.js";
import { type CommonOptions, type Format, subcommand, withSababu } from "../subcommand.js";
import { addReadingFlags, type ReadingFlags, readingChoices } from "./inspect.js";

type DiagnoseFlags = CommonOptions &
  ReadingFlags &
  Partial<Record<"farmers" | "regions" | "weather" | "counts" | "fieldEvents", string[]>> & {
    photos?: string;
    factory?: string;
    report?: string;
    strict?: boolean;
    publish?: boolean;
    dryRun?: boolean;
    replace?: boolean;
  };

const COLLECTOR_FLAGS = [
  // Where memory is plentiful, V8 lets the heap reach four times what is in use, and a large season doubles in size.
  "--heap-growing-percent=65",
  // It takes a region's workings for long-lived, and then makes them all where they are dearest to collect.
  "--no-allocation-site-pretenuring",
  // Its helpers wait for a core, when both are busy.
  "--no-parallel-scavenge",
];

export const ANALYSIS_COLUMNS: Columns<Analysis> = {
  id: (analysis) => analysis.id,
  factory_id: (analysis) => analysis.factory_id,
  farmer_id: (analysis) => analysis.farmer_id,
  collection_point_id: (analysis) => analysis.collection_point_id,
  region_id: (analysis) => analysis.region_id,
  from: (analysis) => analysis.window.from,
  to: (analysis) => analysis.window.to,
  weight_kg: (analysis) => analysis.weight_kg,
  source_events: (analysis) => analysis.source_events,
  status: (analysis) => analysis.status,
  type: (analysis) => analysis.type,
  category: ({ diagnosis }) => diagnosis?.category,
  condition: ({ diagnosis }) => diagnosis?.condition,
  confidence: ({ diagnosis }) => diagnosis?.confidence,
  severity: ({ diagnosis }) => diagnosis?.severity,
  extent: ({ diagnosis }) => diagnosis?.extent,
  details: ({ diagnosis }) => diagnosis?.details,
  evidence: ({ diagnosis }) => diagnosis?.evidence.map((each) => each.text),
  secondary_conditions: (analysis) => analysis.secondary_diagnoses.map((finding) => finding.condition),
  evidence_summary: (analysis) => analysis.evidence_summary,
  standing_cause: ({ standing, status }) => causeOf(standing, status),
  standing_condition: ({ standing }) => standing.condition,
  standing_basis: ({ standing }) => standing.basis,
  episode_id: (analysis) => analysis.episode_id,
};

export const repeated = (value: string, before: string[] = []): string[] => [...before, value];

/** `REGION=FILE`, unless the whole of it names a file. */
export function weatherFile(text: string, exists: (path: string) => boolean): { file: string; region?: string } {
  const [, region, file] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  return file === undefined || exists(text) ? { file: text } : { file, region };
}

async function dryRun(imports: Pick<Imports, "preview">, options: DiagnoseFilesOptions, format: Format): Promise<void> {
  const { inputsOf } = await import("../../app/diagnose-files.js");
  const [{ printList, printOne }, { previewLines }] = await Promise.all([
    import("../print.js"),
    import("../import-lines.js"),
  ]);
  const previews = await imports.preview(inputsOf(options), { ...options, bulk: true });
  for (const warning of previews.flatMap((preview) => preview.warnings)) options.progress?.warn(warning);
  if (format === "table") return printOne({}, format, () => [...previews.flatMap(previewLines), "Nothing was stored."]);
  await printList(
    previews.map(({ first_records: _records, fields: _fields, ...preview }) => preview),
    format,
  );
}

function diagnose(files: string[], flags: DiagnoseFlags): Promise<void> {
  for (const flag of COLLECTOR_FLAGS) setFlagsFromString(flag);
  return withSababu(flags, async ({ sababu, progress, signal }) => {
    const [{ existsSync }, { printList, printOne }] = await Promise.all([import("node:fs"), import("../print.js")]);
    const { farmers, regions, counts, photos, report, strict, publish, replace, format } = flags;
    const options: DiagnoseFilesOptions = {
      via: "command",
      ...{ files, farmers, regions, counts, photos, report, strict, publish, replace, progress, signal },
      weather: flags.weather?.map((text) => weatherFile(text, existsSync)),
      field_events: flags.fieldEvents,
      factory_id: flags.factory,
      choices: readingChoices(flags),
    };
    if (files.length === 0 && !(farmers ?? regions ?? counts ?? flags.weather ?? flags.fieldEvents)) {
      throw new SababuError("usage_invalid", "Name a sheet of deliveries, as in: sababu diagnose deliveries.csv");
    }
    if (flags.dryRun) return dryRun(sababu.imports, options, format);
    const result = await sababu.engine.diagnoseFiles(options);
    const { replacedLines, storedLines } = await import("../import-lines.js");
    for (const line of replacedLines(result.imports)) progress.warn(line);
    if (format === "table") {
      const lines = files.length > 0 ? await result.summary() : storedLines(result.imports);
      await printOne({}, format, () => lines);
    } else await printList(result.analyses(), format, ANALYSIS_COLUMNS);
    const { revised, withdrawn } = result;
    if (revised + withdrawn > 0) progress.warn(`Earlier diagnoses: ${revised} revised, ${withdrawn} withdrawn.`);
    if (report !== undefined) progress.warn(`The report is in ${report}`);
  });
}

export function addDiagnoseCommands(program: Command): void {
  const command = subcommand(
    program,
    "diagnose [files...]",
    "find the likely cause of each poor delivery in these sheets",
  )
    .option("--farmers <file>", "the register of farmers", repeated)
    .option("--regions <file>", "regions, with their altitude and time zone", repeated)
    .option("--weather <[region=]file>", "a weather download or a rain gauge's sheet; may be repeated", repeated)
    .option("--counts <file>", "leaf counts kept on a sheet of their own", repeated)
    .option("--field-events <file>", "pruning, hail, missed collections and the like", repeated)
    .option("--photos <dir>", "leaf photos, named in the sheet or named for their delivery")
    .option("--factory <id>", "the factory of rows that name none")
    .option("--report <out.html>", "write a report with charts")
    .option("--strict", "store nothing if any row cannot be read")
    .option("--dry-run", "say what would be added, replaced and refused, and store nothing")
    .option("--replace", "first undo any import that read one of these files another way")
    .option("--publish", "queue an event for each diagnosis, for the service to send");
  addReadingFlags(command).action(diagnose);
}
