import type { Command } from "commander";

export function addDiagnoseCommands(_program: Command): void {}
