import { BSON } from "mongodb";
import { tooLarge } from "./store-error.js";

/** MongoDB stops at 100 levels, and the store adds a few. */
const DEEPEST = 64;
/** Of 16 MB, less room for the store's own fields. */
const MOST_BYTES = 16_000_000;
const PLAIN_KEY = /^(?![$_])[^\0\p{Cs}]*$/u;
const HALF_CHARACTER = /\p{Cs}/u;

/** Fields that start with an underscore are the store's. */
export type StoredJson = { [field: string]: unknown; _json?: string };

/** Whether BSON gives it back exactly as JSON would. */
function fits(value: unknown, depth: number): boolean {
  if (typeof value === "string") return !HALF_CHARACTER.test(value);
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (value === null || value === undefined || typeof value === "boolean") return true;
  if (depth > DEEPEST) return false;
  if (Array.isArray(value)) return value.every((item) => fits(item, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  return Object.entries(value).every(([key, item]) => PLAIN_KEY.test(key) && fits(item, depth + 1));
}

/**
 * A record is stored as an ordinary document. One that BSON would change or refuse (a user's `$` key, half an emoji,
 * deep nesting) is kept whole as text in `_json`, beside the fields that queries can use.
 */
export function toStored(record: object): StoredJson {
  const usable = ([key, value]: [string, unknown]): boolean =>
    PLAIN_KEY.test(key) && (typeof value === "string" || fits(value, 1));
  const stored = fits(record, 0)
    ? { ...record }
    : { ...Object.fromEntries(Object.entries(record).filter(usable)), _json: JSON.stringify(record) };
  if (BSON.calculateObjectSize(stored) > MOST_BYTES) throw tooLarge();
  return stored;
}

export function fromStored<T>(stored: StoredJson): T {
  if (stored._json !== undefined) return JSON.parse(stored._json) as T;
  return Object.fromEntries(Object.entries(stored).filter(([key]) => !key.startsWith("_"))) as T;
}
