import { useState } from "react";
import { messageOf } from "../../src/domain/sababu-error.js";

export type FileOutcome = { name: string; refused: boolean; message: string };

export type FileBatch = {
  /** `send` gives a few words on what became of the file. One that is refused does not stop the rest. */
  run(files: File[], send: (file: File) => Promise<string>): Promise<void>;
  outcomes: FileOutcome[];
  total: number;
  busy: boolean;
};

/** Sends files one at a time, which a poor connection bears best. */
export function useFileBatch(): FileBatch {
  const [{ outcomes, total }, setBatch] = useState({ outcomes: [] as FileOutcome[], total: 0 });
  const run: FileBatch["run"] = async (files, send) => {
    const done: FileOutcome[] = [];
    setBatch({ outcomes: [], total: files.length });
    for (const file of files) {
      const outcome = await send(file).then(
        (message) => ({ refused: false, message }),
        (error) => ({ refused: true, message: messageOf(error) }),
      );
      done.push({ name: file.name, ...outcome });
      setBatch({ outcomes: [...done], total: files.length });
    }
  };
  return { run, outcomes, total, busy: outcomes.length < total };
}
