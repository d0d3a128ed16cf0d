/** Errs high, for fitting a prompt in a window: JSON and figures take more tokens than prose. */
export function mostTokens(text: string): number {
  const wide = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3 + wide * 0.7);
}

/** For prose, and for a provider that reports no usage. */
export function likelyTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
