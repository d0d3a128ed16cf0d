import { Argument, type Command, Option } from "commander";
import type { CheckFlags, DecideFlags, ListFlags, TaskFlags } from "../lot-actions.js";
import { type CommonOptions, subcommand, withSababu } from "../subcommand.js";
import { addSheetFlags } from "./inspect.js";

const actions = () => import("../lot-actions.js");

export function addLotsCommands(program: Command): void {
  const lot = program.command("lot").description("check grain lots, and decide on the suggestions");

  addSheetFlags(
    subcommand(lot, "check [files...]", "say what a lot lacks: a /suggest request, or spreadsheets of lots"),
  )
    .option("--lot <name>", "gather this lot from Frappe, in place of a file")
    .addOption(
      new Option("--task <task>", "what to write").choices(["compliance_check", "capa_draft", "evidence_narrative"]),
    )
    .option("--crop <crop>", "for lots that name none")
    .option("--season <season>", "for lots that name none")
    .option("--market <market>", "for lots that name none, such as EU or Codex")
    .option("--intended-use <use>", "for lots that name none: unprocessed, to_be_sorted, final_consumer or feed")
    .option("--as-of <date>", "judge as on this day, YYYY-MM-DD (default: today)")
    .option("--by <name>", "who asks (default: your account's name)")
    .option("--strict", "refuse a spreadsheet that has an unreadable row")
    .action((files: string[], flags: CheckFlags) =>
      withSababu(flags, async (run) => (await actions()).check(run, files, flags)),
    );

  subcommand(lot, "list", "list suggestions, the newest first")
    .option("--lot <name>", "only this lot's")
    .addOption(new Option("--status <status>", "only these").choices(["pending", "accepted", "dismissed"]))
    .action((flags: ListFlags) => withSababu(flags, async (run) => (await actions()).list(run, flags)));

  subcommand(lot, "show <id-or-lot>", "print a suggestion again; a lot's name stands for its latest").action(
    (id: string, flags: CommonOptions) => withSababu(flags, async (run) => (await actions()).show(run, id, flags)),
  );

  subcommand(lot, "decide <id-or-lot>", "accept or dismiss a suggestion; the first decision is final")
    .addArgument(new Argument("<decision>").choices(["accepted", "dismissed", "accept", "dismiss"]))
    .requiredOption("--by <name>", "who decides")
    .action((id: string, decision: string, flags: DecideFlags) =>
      withSababu(flags, async (run) => (await actions()).decide(run, id, decision, flags)),
    );

  subcommand(lot, "task <id-or-lot>", "create your task from the draft of a suggestion that you accepted")
    .requiredOption("--by <name>", "who accepted it")
    .option("--title <text>", "in place of the draft's")
    .option("--description <text>", "in place of the draft's")
    .option("--assign <name>", "who is to do it")
    .option("--due <date>", "YYYY-MM-DD")
    .action((id: string, flags: TaskFlags) =>
      withSababu(flags, async (run) => (await actions()).createTask(run, id, flags)),
    );

  subcommand(lot, "tasks", "list the tasks that people have created")
    .option("--lot <name>", "only this lot's")
    .action((flags: ListFlags) => withSababu(flags, async (run) => (await actions()).tasks(run, flags)));

  for (const list of ["policies", "limits"] as const) {
    subcommand(lot, list, `list the ${list} that lots are held to`).action((flags: CommonOptions) =>
      withSababu(flags, async (run) => (await actions())[list](run, flags)),
    );
  }
}
