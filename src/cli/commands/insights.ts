import type { Command } from "commander";

export function addInsightsCommands(_program: Command): void {}
