import type { Json } from "../../domain/json.js";
import { redactRecurring } from "./clean-texts.js";
import { isKnownNumber } from "./digit-runs.js";
import { roundDegrees } from "./find-identifiers.js";
import { EMAIL, MOBILE } from "./identifier-patterns.js";
import { markKnownWholeNames } from "./known-names.js";
import { type Acquaintance, KnownPeople } from "./known-people.js";
import { foldWord, withAsciiDigits } from "./normalise.js";
import { learnPeople, type Slot, slotsOf, TOP, whoIs } from "./personal-fields.js";
import { ANY_PLACEHOLDER, PLACEHOLDER } from "./placeholders.js";
import type { Pseudonyms } from "./pseudonyms.js";
import { redactText, type TextTools } from "./redact-text.js";
import type { Vetting } from "./word-as-name.js";
import { wordsOf } from "./words-of.js";

export type RedactionTools = Omit<TextTools, "people"> & { register: KnownPeople; pseudonyms: Pseudonyms };

/** A model on the premises may read a text that cannot be vetted, less the names and numbers found in it. */
export type Audience = "cloud" | "local";

const SMALLEST_PHONE = 1e8;

/** The redaction of one request, which knows the people named in that request's own fields. */
export class Redaction {
  /** How many things have been removed so far. */
  count = 0;
  /** Whether any text could not be vetted. */
  withheld = false;
  /** How many fields of the request are personal, whether or not they are sent. */
  readonly personalFields: number;
  /** How many of those have been replaced by a placeholder. */
  replacedFields = 0;
  private readonly tools: TextTools;
  private readonly people: Acquaintance;

  /** Throws `context_too_deep`. */
  constructor(
    tools: RedactionTools,
    sources: Json[],
    private readonly audience: Audience = "cloud",
  ) {
    const { register, pseudonyms } = tools;
    const own = new KnownPeople();
    this.personalFields = Math.max(0, ...sources.map((source) => learnPeople(source, own, register)));
    this.people = { own, register, placeholderOf: (who) => (who.startsWith("[") ? who : pseudonyms(who)) };
    this.tools = { ...tools, people: this.people };
  }

  text(text: string, vetting: Vetting): string {
    let result = redactRecurring(text, vetting, this.tools);
    this.withheld ||= result.withheld;
    if (result.withheld && this.audience === "local") result = redactText(text, "label", this.tools);
    this.count += result.count;
    return result.text;
  }

  /** Only for values that the constructor has seen, which bounds their depth. */
  value(value: Json, vetting: Vetting, slot: Slot = TOP): Json {
    if (value === null || typeof value === "boolean") return value;
    if (Array.isArray(value)) return value.map((item) => this.value(item, vetting, slot));
    if (typeof value !== "object") return this.scalar(value, vetting, slot);
    const fields = new Map<string, Json>();
    for (const [field, child, at] of this.slots(value, slot)) {
      // A field's name is data too when a record is keyed by person.
      const name = this.text(field, /^[a-z\d_]+$|^[a-z]+[A-Z]/.test(field) ? "label" : vetting);
      fields.set(fields.has(name) ? `${name} ${fields.size}` : name, this.value(child ?? null, vetting, at));
    }
    return Object.fromEntries(fields);
  }

  slots(record: Record<string, Json>, slot: Slot): [string, Json, Slot][] {
    return slotsOf(record, slot, this.people.register);
  }

  /** A last, independent look at text about to leave. Names the kind of thing that should not be in it. */
  leakIn(text: string): string | null {
    const rest = withAsciiDigits(text).replace(ANY_PLACEHOLDER, "|");
    if (rest.includes("@") && rest.search(EMAIL) >= 0) return "an e-mail address";
    const numbers = rest.replace(/(?<![\da-f-])[\da-f-]{32,}/gi, "|");
    if (numbers.search(MOBILE) >= 0) return "a phone number";
    const long = numbers.match(/(?<![\d.])\d{7,}/g) ?? [];
    if (long.some((digits) => isKnownNumber(digits, this.people))) return "a known phone or id";
    const { own, register } = this.people;
    if (register.names.size === 0) {
      const letters = own.names.size === 0 ? "" : foldWord(rest);
      if (![...own.names.keys()].some((name) => name.split(" ").every((word) => letters.includes(word)))) return null;
    }
    return markKnownWholeNames(wordsOf(rest, this.tools.vocabulary, this.people), this.people) > 0
      ? "a known name"
      : null;
  }

  private scalar(value: string | number, vetting: Vetting, slot: Slot): Json {
    const who = whoIs(value, slot, this.people.register);
    if (who !== null) {
      this.replacedFields++;
      return this.changed(value, this.people.placeholderOf(who));
    }
    if (typeof value === "string") {
      const text = slot.kind === "degrees" ? this.changed(value, roundDegrees(value)) : value;
      return this.text(text, slot.kind === "place" ? "label" : vetting);
    }
    if (slot.kind === "degrees") return this.changed(value, Number(value.toFixed(2)));
    const someones =
      Number.isInteger(value) && (Math.abs(value) >= SMALLEST_PHONE || isKnownNumber(String(value), this.people));
    return someones ? this.changed(value, PLACEHOLDER.id) : value;
  }

  private changed<T>(before: unknown, after: T): T {
    if (before !== after) this.count++;
    return after;
  }
}
