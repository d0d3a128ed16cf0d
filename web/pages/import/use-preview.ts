import { useEffect, useState } from "react";
import type { Preview } from "../../../src/intake/preview-file.js";
import { type Query, type RequestError, request, withQuery } from "../../data/request.js";

export type Headings = { headings: string[]; fields: string[] };

/** A file that cannot be read as it stands may still show its headings, so that they can be mapped. */
export type Previewed =
  { preview: Preview; error?: never } | { preview?: never; error: RequestError; found: Headings | null };

async function preview(file: File, query: string, signal: AbortSignal): Promise<Previewed> {
  try {
    return { preview: await request<Preview>("POST", `/v1/imports/preview${query}`, file, signal) };
  } catch (caught) {
    const error = caught as RequestError;
    const mendable = error.code === "columns_missing" || error.code === "no_readable_rows";
    const found = mendable
      ? await request<Headings>("POST", `/v1/console/headings${query}`, file, signal).catch(() => null)
      : null;
    return { error, found };
  }
}

/** Asks how a file would be read, and again whenever the choices change. Nothing is stored. */
export function usePreview(file: File, choices: Query): { previewed: Previewed | undefined; loading: boolean } {
  const query = withQuery("", choices);
  const [answer, setAnswer] = useState<{ to: string; previewed: Previewed }>();
  useEffect(() => {
    const abandoned = new AbortController();
    preview(file, query, abandoned.signal).then((previewed) => {
      if (!abandoned.signal.aborted) setAnswer({ to: query, previewed });
    });
    return () => abandoned.abort();
  }, [file, query]);
  return { previewed: answer?.previewed, loading: answer?.to !== query };
}
