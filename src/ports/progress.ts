/** How long work tells its caller where it is. Neither call may throw. */
export type Progress = {
  step(label: string, done: number, total: number | null): void;
  warn(message: string): void;
};

export const silentProgress: Progress = { step: () => {}, warn: () => {} };
