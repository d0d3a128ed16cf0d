import { BoundedCache } from "../catalogue/bounded-cache.js";

/** Each check compares the same few names many times over. */
function remembered(key: (name: string) => string): (name: string) => string {
  const keys = new BoundedCache<string>(2000);
  return (name) => keys.remember(name, () => key(name));
}

/** A name without its case, spacing and punctuation. */
export const keyOf = remembered((name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ""),
);

/** Gives the first name of the group that a name belongs to, as a key. */
function synonyms(groups: string[][]): (name: string) => string {
  const first = new Map(groups.flatMap((group) => group.map((name) => [keyOf(name), keyOf(group[0] ?? name)])));
  return (name) => {
    const key = keyOf(name);
    return first.get(key) ?? key;
  };
}

export const cropKey = synonyms([
  ["wheat", "common wheat", "bread wheat", "soft wheat", "ngano", "قمح"],
  ["durum wheat", "durum"],
  ["maize", "corn", "mahindi", "ذرة شامية"],
  ["sorghum", "mtama", "ذرة رفيعة"],
]);

export const marketKey = synonyms([
  ["eu", "european union", "europe"],
  ["codex", "codex alimentarius"],
]);

export const useKey = synonyms([
  ["unprocessed", "raw", "further processing", "for further processing"],
  ["final consumer", "consumer", "for the final consumer", "direct human consumption", "retail"],
  ["to be sorted", "sorting", "for sorting", "awaiting sorting", "physical treatment"],
  ["feed", "animal feed"],
]);

const ANALYTES = [
  ["moisture", "moisture content", "mc", "رطوبة"],
  ["mycotoxin", "mycotoxins"],
  ["aflatoxin", "aflatoxins"],
  ["aflatoxin b1", "afb1", "afla b1", "b1"],
  ["total aflatoxins", "total aflatoxin", "aflatoxin total", "aflatoxins total", "aflatoxins b1 b2 g1 g2"],
  ["ochratoxin a", "ochratoxin", "ota", "ochratoxin a ota"],
  ["deoxynivalenol", "don", "vomitoxin", "deoxynivalenol don"],
  ["zearalenone", "zea", "zen"],
  ["fumonisins", "fumonisin", "total fumonisins"],
];
const analyteKey = synonyms(ANALYTES);
const KNOWN_ANALYTES = new Set(ANALYTES.flat().map(keyOf));

export const testKey = remembered((name) => {
  const plain = name.replace(/\s(?:test|analysis|screen)$/i, "").replace(/^mycotoxins?\W+(?=\w)/i, "");
  // Laboratories put a method or a unit in brackets: "Aflatoxin B1 (HPLC)".
  const forms = [plain, plain.replace(/\([^()]*\)$/, ""), name.replace(/\([^()]*\)/g, "")];
  return analyteKey(forms.find((form) => KNOWN_ANALYTES.has(keyOf(form))) ?? plain);
});

export function certificateKey(name: string): string {
  return keyOf(name.replace(/\s(?:certificate|cert)$/i, ""));
}

const AFLATOXINS = ["aflatoxinb1", "totalaflatoxins"];
const FAMILIES = new Map([
  ["aflatoxin", AFLATOXINS],
  ["mycotoxin", ["aflatoxin", ...AFLATOXINS, "ochratoxina", "deoxynivalenol", "zearalenone", "fumonisins"]],
]);

/** Whether the first test key is the second, or the family that it belongs to. */
export function covers(general: string, particular: string): boolean {
  return general === particular || (FAMILIES.get(general)?.includes(particular) ?? false);
}
