/** Whose move it is: the command's exit status and the HTTP status both follow from this. */
export type ErrorKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "rate_limited"
  | "unavailable"
  | "failed";

export type SababuErrorOptions = { kind?: ErrorKind; retryable?: boolean; cause?: unknown };

/** Every error that Sababu raises on purpose. The message is fit to show; docs/errors.md lists the codes. */
export class SababuError extends Error {
  override readonly name = "SababuError";
  readonly code: string;
  readonly kind: ErrorKind;
  readonly retryable: boolean;

  constructor(code: string, message: string, options: SababuErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.kind = options.kind ?? "invalid";
    this.retryable = options.retryable ?? (this.kind === "unavailable" || this.kind === "rate_limited");
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The store's own failure, which no one record is to blame for. */
export function isStoreFailure(error: unknown): boolean {
  return error instanceof SababuError && error.code.startsWith("store_");
}
