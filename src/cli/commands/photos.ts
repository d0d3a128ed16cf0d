import type { Command } from "commander";

export function addPhotosCommands(_program: Command): void {}
