import type { Command } from "commander";

export function addLearningCommands(_program: Command): void {}
