import { SababuError } from "../domain/sababu-error.js";

export type Outgoing = { method?: string; headers: Record<string, string>; body?: string; signal: AbortSignal };

/** Gives the status. A redirect is not followed, so that nothing goes to a host that was not configured. */
export async function post(url: string, { method = "POST", ...request }: Outgoing): Promise<number> {
  try {
    const response = await fetch(url, { method, redirect: "manual", ...request });
    await response.body?.cancel();
    return response.status;
  } catch (cause) {
    const message = `${new URL(url).host} did not answer.`;
    throw new SababuError("destination_unreachable", message, { kind: "unavailable", cause });
  }
}

export function expectSuccess(url: string, status: number): void {
  if (status >= 200 && status < 300) return;
  throw new SababuError("destination_refused", `${new URL(url).host} answered ${status}.`, { kind: "unavailable" });
}
