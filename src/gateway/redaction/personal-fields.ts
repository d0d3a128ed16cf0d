import { DEFAULT_FACTORY } from "../../domain/delivery.js";
import type { Json, JsonObject } from "../../domain/json.js";
import { SababuError } from "../../domain/sababu-error.js";
import { type FieldKind, kindOfField } from "./field-kinds.js";
import { codeKey, type KnownPeople, nameKey, type Who } from "./known-people.js";
import { foldedWords } from "./normalise.js";
import { ANY_PLACEHOLDER, PLACEHOLDER } from "./placeholders.js";
import { farmerIdentity } from "./pseudonyms.js";

export const DEEPEST_NESTING = 32;

/** Where a value stands: the kind of its field, and the farmer whom the record around it is about, if any. */
export type Slot = { kind: FieldKind; farmer: Who | null; factory_id: string };

export const TOP: Slot = { kind: "other", farmer: null, factory_id: DEFAULT_FACTORY };

const WHOLLY_PERSONAL: Partial<Record<FieldKind, string>> = {
  phone: PLACEHOLDER.phone,
  email: PLACEHOLDER.email,
  national_id: PLACEHOLDER.id,
  account: PLACEHOLDER.account,
  price: PLACEHOLDER.price,
  address: PLACEHOLDER.location,
  secret: PLACEHOLDER.secret,
};

function isScalar(value: Json | undefined): value is string | number {
  return typeof value === "number" || (typeof value === "string" && value.trim() !== "");
}

function identityOf(farmer_id: string, factory_id: string, register: KnownPeople): Who {
  const registered = factory_id === DEFAULT_FACTORY ? register.codes.get(codeKey(farmer_id)) : undefined;
  return registered === undefined || registered.startsWith("[") ? farmerIdentity(factory_id, farmer_id) : registered;
}

/** The slot of each field of a record. */
export function slotsOf(record: JsonObject, around: Slot, register: KnownPeople): [string, Json, Slot][] {
  const fields = Object.entries(record).map(([field, value]) => ({ field, value, kind: kindOfField(field) }));
  const isFarmer = around.kind === "farmer";
  const id = fields.find(({ kind, value }) => isScalar(value) && (kind === "farmer_id" || (isFarmer && kind === "id")));
  const factory_id = typeof record.factory_id === "string" ? record.factory_id : around.factory_id;
  const farmer = id === undefined ? null : identityOf(String(id.value), factory_id, register);
  const isPerson = around.kind === "person" || fields.some(({ kind }) => /^(?:phone|email|national_id)$/.test(kind));
  const resolve = (field: string, kind: FieldKind): FieldKind => {
    if (WHOLLY_PERSONAL[around.kind] !== undefined) return around.kind;
    if (kind === "id") return isFarmer ? "farmer_id" : around.kind === "person" ? "person_id" : "other";
    if (kind === "person" && (isFarmer || farmer !== null) && /^(?:first|middle|last|full|sur)_?name$/i.test(field))
      return "farmer";
    if (kind !== "name") return kind === "other" && around.kind === "degrees" ? "degrees" : kind;
    return isFarmer || farmer !== null ? "farmer" : isPerson ? "person" : "other";
  };
  return fields.map(({ field, value, kind }) => [field, value, { kind: resolve(field, kind), farmer, factory_id }]);
}

/** Who or what a field's whole value stands for, or null if the field is not personal. */
export function whoIs(value: string | number, slot: Slot, register: KnownPeople): Who | null {
  const text = String(value);
  if (text.trim() === "" || (text.startsWith("[") && text.replace(ANY_PLACEHOLDER, "") === "")) return null;
  if (slot.kind === "person") return text.includes("@") ? PLACEHOLDER.email : PLACEHOLDER.name;
  if (slot.kind === "person_id") return PLACEHOLDER.id;
  if (slot.kind === "farmer_id" || (slot.kind === "farmer" && /^\S*\d$/.test(text))) {
    return identityOf(text, slot.factory_id, register);
  }
  if (slot.kind !== "farmer") return WHOLLY_PERSONAL[slot.kind] ?? null;
  const key = nameKey(foldedWords(text));
  const registered = register.names.get(key);
  return slot.farmer ?? (registered === undefined || registered.startsWith("[") ? `name\n${key}` : registered);
}

function learn(text: string, who: Who, kind: FieldKind, own: KnownPeople): void {
  if (kind === "phone" || kind === "national_id" || kind === "account") own.addNumber(text, who);
  else if (kind === "farmer_id" || kind === "person_id" || kind === "price" || /^\S*\d$/.test(text))
    own.addCode(text, who);
  else if (who !== PLACEHOLDER.email && (kind === "farmer" || kind === "person")) own.addName(text, who);
}

/** Learns the names, phones and ids in a value's own fields, and says how many fields are personal. */
export function learnPeople(value: Json, own: KnownPeople, register: KnownPeople, slot = TOP, depth = 0): number {
  if (depth > DEEPEST_NESTING) {
    throw new SababuError("context_too_deep", `The context is nested more than ${DEEPEST_NESTING} deep. Flatten it.`);
  }
  if (value === null || typeof value === "boolean" || value === undefined) return 0;
  if (typeof value === "object") {
    const children: [string, Json, Slot][] = Array.isArray(value)
      ? value.map((item) => ["", item, slot])
      : slotsOf(value, slot, register);
    return children.reduce((count, [, child, at]) => count + learnPeople(child, own, register, at, depth + 1), 0);
  }
  if (slot.kind === "place" && typeof value === "string" && /^\S+$/.test(value)) own.addPlace(value);
  const who = whoIs(value, slot, register);
  if (who !== null) learn(String(value), who, slot.kind, own);
  return who === null ? 0 : 1;
}
