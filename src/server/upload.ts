import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { SababuError } from "../domain/sababu-error.js";

/** Extend it with a route's own parameters. */
export const uploadQuery = z.object({ name: z.string().min(1).max(200).describe("The file's name, with its ending") });

/** `path` ends in `name`, which is the sender's, made safe for any file system. */
export type Upload = { path: string; name: string; bytes: number };

function safeName(given: string): string {
  const name = (given.split(/[\\/]/).pop() ?? "").replace(/[\p{Cc}<>:"|?*]/gu, "_").replace(/^[. ]+|[. ]+$/g, "");
  const short = [...name].slice(Buffer.byteLength(name) > 240 ? -60 : 0).join("");
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(short) ? `_${short}` : short || "upload";
}

/** Streams the body of a route marked `upload` to a temporary file, which is removed when `use` ends. */
export async function withUpload<T>(
  request: FastifyRequest,
  use: (upload: Upload) => Promise<T>,
  limit: number = request.routeOptions.bodyLimit,
): Promise<T> {
  const tooLarge = (): SababuError =>
    new SababuError("upload_too_large", `The file is too large: the limit is ${limit} bytes.`, { kind: "too_large" });
  if (Number(request.headers["content-length"]) > limit) throw tooLarge();
  const name = safeName(uploadQuery.parse(request.query).name);
  const folder = await mkdtemp(join(tmpdir(), "sababu-upload-"));
  try {
    const path = join(folder, name);
    let bytes = 0;
    await pipeline(async function* () {
      // The connection has to outlive a refusal, or the sender never reads why.
      for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
        bytes += chunk.length;
        if (bytes > limit) throw tooLarge();
        yield chunk;
      }
    }, createWriteStream(path));
    if (bytes === 0) throw new SababuError("upload_empty", "The file is empty. Send its bytes as the request's body.");
    return await use({ path, name, bytes });
  } finally {
    request.raw.resume();
    await rm(folder, { recursive: true, force: true });
  }
}
