import type { Foundation } from "./foundation.js";

export function wireInsights(_foundation: Foundation, _parts: object): object {
  return {};
}
