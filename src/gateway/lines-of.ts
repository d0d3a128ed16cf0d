import { type FileHandle, open } from "node:fs/promises";
import { SababuError } from "../domain/sababu-error.js";

/** The lines that hold anything, with their numbers. */
export async function* linesOf(path: string): AsyncGenerator<{ line: number; text: string }> {
  const unreadable = (): SababuError => new SababuError("file_unreadable", `${path} is not a file that can be read.`);
  const file: FileHandle = await open(path).catch(() => Promise.reject(unreadable()));
  try {
    if ((await file.stat()).isDirectory()) throw unreadable();
    const { bytesRead, buffer } = await file
      .read(Buffer.alloc(2), 0, 2, 0)
      .catch(() => ({ bytesRead: 0, buffer: Buffer.alloc(2) }));
    // PowerShell's `>` writes UTF-16.
    const encoding = bytesRead === 2 && buffer.readUInt16LE() === 0xfeff ? "utf16le" : "utf8";
    let line = 0;
    for await (const text of file.readLines({ encoding, autoClose: false })) {
      line++;
      if (text.trim() !== "") yield { line, text: text.trim() };
    }
  } finally {
    await file.close();
  }
}
