import type { Reporter } from "vitest/node";

/** Says what the skipped tests need, which vitest's own reporter leaves out. */
export const skipReporter: Reporter = {
  onTestRunEnd(modules) {
    const reasons = new Map<string, number>();
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      const result = test.result();
      if (result.state === "skipped" && result.note) reasons.set(result.note, (reasons.get(result.note) ?? 0) + 1);
    }
    for (const [reason, count] of reasons) console.log(`${String(count).padStart(4)} skipped: ${reason}`);
  },
};
