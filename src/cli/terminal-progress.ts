import type { Progress } from "../ports/progress.js";
import { printable } from "./printable.js";

/** One line redrawn in place on a terminal; an occasional line in a log. Quick work prints nothing. */
export function terminalProgress(stream: NodeJS.WriteStream = process.stderr): Progress & { clear(): void } {
  const intervalMs = stream.isTTY ? 200 : 5000;
  let shownAt = performance.now();
  let drawn = false;
  const clear = (): void => {
    if (drawn) stream.write("\r\u001b[K");
    drawn = false;
  };
  return {
    clear,
    step(label, done, total) {
      const finished = done === total;
      if (finished) clear();
      if (finished || performance.now() - shownAt < intervalMs) return;
      shownAt = performance.now();
      const count = done.toLocaleString("en") + (total === null ? "" : ` of ${total.toLocaleString("en")}`);
      clear();
      drawn = stream.isTTY === true;
      stream.write(`${printable(label)}: ${count}${drawn ? "" : "\n"}`);
    },
    warn(message) {
      clear();
      stream.write(`${printable(message)}\n`);
    },
  };
}
