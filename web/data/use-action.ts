import { useRef, useState } from "react";
import { messageOf } from "../../src/domain/sababu-error.js";

export type Action = {
  /** Does nothing while earlier work is under way, so a second tap sends nothing twice. */
  run(work: () => Promise<unknown>): void;
  busy: boolean;
  error: string | null;
};

export function useAction(): Action {
  const running = useRef(false);
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: null });
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: null });
    const error = await work().then(() => null, messageOf);
    running.current = false;
    setState({ busy: false, error });
  };
  return { ...state, run };
}
