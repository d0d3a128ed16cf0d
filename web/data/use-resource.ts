import { useCallback, useEffect, useState } from "react";
import { type RequestError, request } from "./request.js";

export type Resource<T> = {
  /** The last answer. It stays while the next one loads, so that a page does not blink. */
  data: T | undefined;
  error: RequestError | undefined;
  loading: boolean;
  reload(): void;
};

type Answer<T> = { to: string; data?: T; error?: RequestError };

/** Reads a route, and again whenever the path changes. A null path reads nothing. A file is sent along to be read. */
export function useResource<T>(path: string | null, file?: File): Resource<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<Answer<T>>();
  const question = `${attempt} ${path}`;

  useEffect(() => {
    if (path === null) return;
    const abandoned = new AbortController();
    const settle = (result: Omit<Answer<T>, "to">): void => {
      if (!abandoned.signal.aborted) setAnswer({ to: question, ...result });
    };
    request<T>(file ? "POST" : "GET", path, file, abandoned.signal).then(
      (data) => settle({ data }),
      (error: RequestError) => settle({ error }),
    );
    return () => abandoned.abort();
  }, [path, file, question]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const loading = path !== null && answer?.to !== question;
  return {
    data: path === null ? undefined : answer?.data,
    error: loading ? undefined : answer?.error,
    loading,
    reload,
  };
}
