import { SababuError } from "../domain/sababu-error.js";

export function sourceFailed(reason: string, cause?: unknown): SababuError {
  return new SababuError("source_unavailable", reason, { kind: "unavailable", cause });
}

/** The same response, whose body fails once it has run past the limit. */
export function limited(response: Response, limit: number): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > limit) stream.error(sourceFailed(`The reply is over ${limit} bytes.`));
      else stream.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}

export type DownloadRules = { allows(url: URL): boolean; limit: number; signal: AbortSignal };

const MOST_REDIRECTS = 3;

/** Every address on the way is checked before it is contacted. Errors name the host alone: a URL may be signed. */
export async function download(start: URL, { allows, limit, signal }: DownloadRules): Promise<Uint8Array> {
  let url = start;
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!/^https?:$/.test(url.protocol) || !allows(url)) {
        throw new SababuError("host_not_allowed", `${url.host || url.protocol} is not a configured host.`);
      }
      const response = await fetch(url, { redirect: "manual", signal });
      if (response.ok) return new Uint8Array(await limited(response, limit).arrayBuffer());
      await response.body?.cancel();
      const location = response.status < 400 ? response.headers.get("location") : null;
      if (location === null) throw sourceFailed(`${url.host} answered ${response.status}.`);
      url = new URL(location, url);
    }
  } catch (cause) {
    throw cause instanceof SababuError ? cause : sourceFailed(`${url.host} did not answer.`, cause);
  }
  throw sourceFailed(`${start.host} redirects too often.`);
}
