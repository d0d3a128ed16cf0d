import type { Json, JsonObject } from "../../domain/json.js";
import { type Slot, TOP } from "../redaction/personal-fields.js";
import type { Redaction } from "../redaction/redaction.js";
import type { Vetting } from "../redaction/word-as-name.js";
import { withoutPlantedInstructions } from "./planted-instructions.js";

type Fields = Record<string, Vetting>;

// More than this fits no window, so it is not worth redacting.
const LONGEST_TEXT = 20_000;
const LONGEST_LIST = 500;

export function leftOut(count: number): string {
  return `(${count} more left out)`;
}

/** Cut after a word and before any number, since half a phone number would not be recognised. */
export function bounded(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const tail = text.slice(LONGEST_TEXT - 200, LONGEST_TEXT);
  return `${text.slice(0, LONGEST_TEXT - 200)}${/^.*\p{L}(?= )/su.exec(tail)?.[0] ?? ""} …`;
}

export function mapStrings(value: Json, change: (text: string) => string, longest = Number.POSITIVE_INFINITY): Json {
  if (typeof value === "string") return change(value);
  if (value === null || typeof value !== "object") return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [name, mapStrings(field ?? null, change, longest)]),
    );
  }
  const items = value.slice(0, longest).map((item) => mapStrings(item, change, longest));
  return value.length > longest ? [...items, leftOut(value.length - longest)] : items;
}

function pick(value: Json, path: string, slot: Slot, fields: Fields, redaction: Redaction): Json | undefined {
  const paths = Object.keys(fields);
  const prefix = path === "" ? "" : `${path}.`;
  const vetting = Object.hasOwn(fields, path) ? fields[path] : undefined;
  if (value === null || typeof value !== "object" || !paths.some((other) => other.startsWith(prefix))) {
    if (vetting === undefined) return undefined;
    return mapStrings(
      redaction.value(mapStrings(value, bounded, LONGEST_LIST), vetting, slot),
      withoutPlantedInstructions,
    );
  }
  if (Array.isArray(value)) {
    const items = value.slice(0, LONGEST_LIST).map((item) => pick(item, path, slot, fields, redaction) ?? null);
    return value.length > LONGEST_LIST ? [...items, leftOut(value.length - LONGEST_LIST)] : items;
  }
  const pathOf = (name: string): string => prefix + name;
  const listedNames = paths.map((other) => other.startsWith(prefix) && other.slice(prefix.length).split(".", 1)[0]);
  const order = (name: string): number => listedNames.indexOf(name);
  const picked = redaction
    .slots(value, slot)
    .filter(
      ([name, child]) => child !== undefined && !name.includes(".") && (vetting !== undefined || order(name) >= 0),
    )
    .sort(([one], [other]) => order(one) - order(other))
    .flatMap(([name, child, at]): [string, Json][] => {
      const listed = order(name) >= 0 || vetting === undefined;
      const inherited = vetting === undefined ? fields : { [pathOf(name)]: vetting, ...fields };
      const kept = pick(child, pathOf(name), at, inherited, redaction);
      return kept === undefined ? [] : [[listed ? name : redaction.text(name, "label"), kept]];
    });
  return Object.fromEntries(picked);
}

/** The fields that the prompt lists, in its order, redacted. Nothing else of the context goes any further. */
export function allowedContext(context: JsonObject, fields: Fields, redaction: Redaction): JsonObject {
  return (pick(context, "", TOP, fields, redaction) ?? {}) as JsonObject;
}
