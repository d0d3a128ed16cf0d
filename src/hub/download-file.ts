import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import type { Progress } from "../ports/progress.js";
import { type FileFacts, isIntact, sizeOf } from "./file-digest.js";

export type Download = {
  url: string;
  path: string;
  /** For messages: "Xenova/all-MiniLM-L6-v2 tokenizer.json". */
  label: string;
  token: string | undefined;
  progress: Progress;
  signal: AbortSignal | undefined;
};

const ATTEMPTS = 3;
const STALL_MS = 120_000;
const MOST_REDIRECTS = 5;

function headersOf({ token }: Download): Record<string, string> {
  return { "accept-encoding": "identity", ...(token ? { authorization: `Bearer ${token}` } : {}) };
}

function refusal(download: Download, status: number): SababuError {
  if (![401, 403, 404].includes(status)) return broken(download, `the hub answered ${status}`);
  const advice = "Check the model's name, and set HF_TOKEN if it is private.";
  return new SababuError("model_not_found", `The hub has no ${download.label} (status ${status}). ${advice}`, {
    kind: "not_found",
  });
}

function broken({ label, url }: Download, reason: string): SababuError {
  const message = `Could not fetch ${label} from ${new URL(url).host}: ${reason}. Run \`sababu models pull\` again to carry on.`;
  return new SababuError("download_failed", message, { kind: "unavailable" });
}

/** The hub states a large file's size and hash on its redirect, so redirects are followed by hand. */
async function describe(download: Download, signal: AbortSignal): Promise<FileFacts> {
  let url = new URL(download.url);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const { status, headers } = await fetch(url, {
      method: "HEAD",
      redirect: "manual",
      headers: headersOf(download),
      signal,
    });
    if (status >= 400) throw refusal(download, status);
    const next = status >= 300 ? new URL(headers.get("location") ?? "", url) : null;
    if (next?.origin === url.origin && !headers.has("x-linked-size")) {
      url = next;
      continue;
    }
    const size = headers.get("x-linked-size") ?? (next === null ? headers.get("content-length") : null);
    const tag = headers.get("x-linked-etag") ?? (next === null ? headers.get("etag") : null);
    return {
      size: size === null ? null : Number(size),
      digest: tag?.match(/\b([0-9a-f]{64}|[0-9a-f]{40})\b/)?.[1] ?? null,
    };
  }
  throw broken(download, "too many redirects");
}

async function attempt(download: Download): Promise<FileFacts> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the hub stopped answering")), STALL_MS);
  const signal = AbortSignal.any([stalled.signal, ...(download.signal ? [download.signal] : [])]);
  try {
    const facts = await describe(download, signal);
    // Named for its content, so that what is left of one revision is never continued with another.
    const partial = `${download.path}.${facts.digest?.slice(0, 16) ?? "unknown"}.part`;
    await mkdir(dirname(partial), { recursive: true });
    const held = facts.digest === null ? 0 : ((await sizeOf(partial)) ?? 0);
    if (facts.size === null || held === 0 || held < facts.size) {
      const range: Record<string, string> = held > 0 ? { range: `bytes=${held}-` } : {};
      const response = await fetch(download.url, { headers: { ...headersOf(download), ...range }, signal });
      if (response.status === 416) await rm(partial, { force: true });
      if (!response.ok || response.body === null) throw refusal(download, response.status);
      let done = response.status === 206 ? held : 0;
      const file = await open(partial, done > 0 ? "a" : "w");
      try {
        for await (const chunk of response.body) {
          timer.refresh();
          await file.appendFile(chunk);
          done += chunk.length;
          download.progress.step(`${download.label} (bytes)`, done, facts.size);
          if (done > (facts.size ?? done)) break;
        }
      } finally {
        await file.close();
      }
      if (done < (facts.size ?? 0)) throw broken(download, `it broke off after ${done} of ${facts.size} bytes`);
    }
    if (!(await isIntact(partial, facts))) {
      await rm(partial, { force: true });
      throw broken(download, "what arrived does not match the hub's size and checksum");
    }
    await rename(partial, download.path);
    return facts;
  } finally {
    clearTimeout(timer);
  }
}

/** The file appears under its own name only when it is whole and checked. */
export async function downloadFile(download: Download): Promise<FileFacts> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(download);
    } catch (error) {
      download.signal?.throwIfAborted();
      const cause = error instanceof Error && error.cause !== undefined ? error.cause : error;
      const failure = error instanceof SababuError ? error : broken(download, messageOf(cause));
      if (!failure.retryable || tries === ATTEMPTS) throw failure;
    }
  }
}
