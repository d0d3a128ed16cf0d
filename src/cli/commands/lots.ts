import type { Command } from "commander";

export function addLotsCommands(_program: Command): void {}
