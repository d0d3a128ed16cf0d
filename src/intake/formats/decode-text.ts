import { isAscii, isUtf8 } from "node:buffer";
import { TextDecoder } from "node:util";
import { SababuError } from "../../domain/sababu-error.js";
import type { ByteSource } from "../byte-source.js";
import { type Limits, overLimit } from "../limits.js";

const LEGACY = "windows-1252";

function decoderFor(encoding: string): (bytes: Buffer) => string {
  try {
    const decoder = new TextDecoder(encoding);
    return (bytes) => decoder.decode(bytes, { stream: true });
  } catch (cause) {
    throw new SababuError("encoding_unknown", `"${encoding}" is not an encoding, such as utf-8 or windows-1256.`, {
      cause,
    });
  }
}

/** Where a chunk can be cut without parting the bytes of one UTF-8 character. */
function wholeCharacters(bytes: Buffer): number {
  for (let end = bytes.length; end > Math.max(0, bytes.length - 4); end--) {
    const byte = bytes[end - 1] ?? 0;
    if (byte < 0x80) return bytes.length;
    if (byte >= 0xc0) return end - 1;
  }
  return bytes.length;
}

export function encodingOf(head: Buffer): string {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (head[0] && head[1] === 0 && head[3] === 0) return "utf-16le";
  if (head[1] && head[0] === 0 && head[2] === 0) return "utf-16be";
  return isUtf8(head.subarray(0, wholeCharacters(head))) ? "utf-8" : LEGACY;
}

/** The first accented letter may come anywhere, and files get pasted together, so each line speaks for itself. */
function decodeByLine(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const legacy = decoderFor(LEGACY);
  const lines = bytes.toString("latin1").split("\n");
  return lines
    .map((line) => Buffer.from(line, "latin1"))
    .map((line) => (isUtf8(line) ? line.toString() : legacy(line)))
    .join("\n");
}

function tidy(text: string): string {
  return text.replace(/[\ufeff\u200b\u200e\u200f]/g, "").normalize();
}

export function decodeHead(head: Buffer, stated: string | null): string {
  return tidy(decoderFor(stated ?? encodingOf(head))(head));
}

async function* decoded(source: ByteSource, stated: string | null): AsyncIterable<string> {
  const encoding = stated ?? encodingOf(source.head);
  if (stated !== null || encoding.startsWith("utf-16")) {
    const decode = decoderFor(encoding);
    for await (const chunk of source.chunks()) yield tidy(decode(chunk));
    return;
  }
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source.chunks()) {
    const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const whole = bytes.subarray(0, wholeCharacters(bytes));
    held = bytes.subarray(whole.length);
    yield isAscii(whole) ? whole.toString("latin1") : tidy(decodeByLine(whole));
  }
  yield tidy(decodeByLine(held));
}

/** The text in pieces, with every kind of line break made `\n`. */
export async function* textChunks(source: ByteSource, stated: string | null): AsyncIterable<string> {
  let afterReturn = false;
  for await (const piece of decoded(source, stated)) {
    const text: string = afterReturn && piece.startsWith("\n") ? piece.slice(1) : piece;
    afterReturn = text.endsWith("\r");
    yield text.includes("\r") ? text.replace(/\r\r\n|\r\n?/g, "\n") : text;
  }
}

export type Lines = { lines: string[]; last: boolean };

/** The last batch holds whatever follows the final line break. */
export async function* linesOf(name: string, chunks: AsyncIterable<string>, limits: Limits): AsyncIterable<Lines> {
  let rest = "";
  let count = 0;
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    const long = lines.findIndex((line) => line.length > limits.max_row_characters);
    if (long >= 0) throw overLimit(`${name}, line ${count + long + 1}`, "max_row_characters", limits);
    rest = lines.pop() ?? "";
    count += lines.length;
    yield { lines, last: false };
  }
  // Old DOS programs end a file with Ctrl-Z.
  yield { lines: [rest.replace("\u001a", "")], last: true };
}
