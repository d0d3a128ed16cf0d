import { parse } from "yaml";

/** For a file that a person wrote. The parser takes a lone carriage return for text, so one comment would swallow it all. */
export function parseYaml(text: string): unknown {
  return parse(text.replace(/\r\n?/g, "\n"));
}
