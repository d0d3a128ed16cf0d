import type { Foundation } from "./foundation.js";

export function wireEngine(_foundation: Foundation, _parts: object): object {
  return {};
}
