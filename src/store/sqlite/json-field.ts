import { plainName } from "../plain-name.js";

/** Spelled out, not bound, so that an index can match it. */
export function jsonField(name: string): string {
  return `json_extract(body, '$."${plainName(name)}"')`;
}
