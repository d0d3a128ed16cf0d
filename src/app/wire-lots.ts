import type { Foundation } from "./foundation.js";

export function wireLots(_foundation: Foundation, _parts: object): object {
  return {};
}
