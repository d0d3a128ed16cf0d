/** What a field holds, going by its name. */
export type FieldKind =
  | "farmer"
  | "farmer_id"
  | "person"
  | "person_id"
  /** A person's only when the record around it is about one. */
  | "name"
  | "id"
  | "phone"
  | "email"
  | "national_id"
  | "account"
  | "price"
  | "address"
  | "degrees"
  | "secret"
  | "place"
  | "other";

const FARMER = "farmer|grower|mkulima|plantation";
const PERSON =
  "customer|buyer|client|supplier|employee|staff|driver|clerk|grader|inspector|owner|contact|person|user|manager|agronomist|reviewer|officer|operator|technician|analyst|assignee|author|kin|spouse";
const has = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})s?(?: |$)`);
const ends = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})s?$`);

const RULES: [RegExp, FieldKind][] = [
  [has("password|secret|api key|token(?!s)|authorization"), "secret"],
  [has("e ?mail"), "email"],
  [has("phone|telephone|mobile|msisdn|tel|simu|whatsapp|fax|contact (?:no|number)"), "phone"],
  [has("national id|id (?:no|number)|passport|aadhaa?r|nic|kra|pin|ssn|kitambulisho|tax id|dob|birth"), "national_id"],
  [has("iban|account|card|bank|m ?pesa|swift"), "account"],
  [has("price|cost|payment|salary|wage|revenue|profit|bei|usd|kes|ksh|yer|sar|inr"), "price"],
  [/^(?:(?:gross|net|total|invoice|sales?) )?(?:margin|amount)(?: p\w+)?$/, "price"],
  [has("address|street|postcode"), "address"],
  [has("lat|latitude|lon|lng|longitude|gps|coordinate|coord"), "degrees"],
  [ends(`(?:${FARMER}) (?:id|no|number|code)`), "farmer_id"],
  [ends(`(?:${FARMER})(?: (?:\\w+ )?name)?`), "farmer"],
  [ends(`(?:${PERSON}) (?:id|no|number|code)`), "person_id"],
  [ends(`(?:${PERSON})(?: (?:\\w+ )?name)?|[a-z]+ed (?:by|to)`), "person"],
  [ends("(?:first|last|middle|full|given|family|sur|nick|user) ?name|jina"), "person"],
  [/^(?:region|county|district|collection point|factory)(?: id| name)?$/, "place"],
  [/^name$/, "name"],
  [/^id$/, "id"],
];

const FIELDS_REMEMBERED = 2000;
const seen = new Map<string, FieldKind>();

export function kindOfField(field: string): FieldKind {
  let kind = seen.get(field);
  if (kind !== undefined) return kind;
  const words = field
    .slice(-80)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
  // `reasoned_by` names a model, or the evidence.
  kind = words === "reasoned by" ? "other" : (RULES.find(([form]) => form.test(words))?.[1] ?? "other");
  if (seen.size >= FIELDS_REMEMBERED) seen.clear();
  if (field.length <= 80) seen.set(field, kind);
  return kind;
}
