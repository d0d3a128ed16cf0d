import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contentPath } from "../config/content-path.js";
import { BoundedCache } from "./bounded-cache.js";
import { loadCatalogue, parseCatalogue } from "./load-catalogue.js";

const catalogue = loadCatalogue();

test.for<[string, string, string?]>([
  ["leaf_spots", "leaf_spots"],
  ["excessMoisture", "wet_leaf"],
  ["leaves look a bit yellow", "yellowing"],
  ["the spots are brownish", "brown_spots"],
  ["yellow leaves with brown spots", "yellowing brown_spots"],
  ["small red leaves", "small_leaf red_leaf"],
  ["red leaf", "red_leaf"],
  ["red leaf spot", "red_spots"],
  ["red spider mites", "mites"],
  ["3+ leaves and a bud", "coarse_leaf"],
  ["BRUSIED, yelowing", "bruised yellowing"],
  ["leafspot", "leaf_spots"],
  ["majani yamenyauka na madoa meusi", "wilting black_spots"],
  ["lorry did not come", "late_collection"],
  ["no rain for weeks", "drought"],
  ["wet leaf not accepted", "wet_leaf"],
  ["no spots", "", "leaf_spots"],
  ["hakuna madoa", "", "leaf_spots"],
  ["madoa hakuna", "", "leaf_spots"],
  ["no sign of any mites", "", "mites"],
  ["no spots but wet", "wet_leaf", "leaf_spots"],
  ["no spots and wet", "wet_leaf", "leaf_spots"],
  ["no spots, wet", "wet_leaf", "leaf_spots"],
  ["no spots, mites or holes", "", "leaf_spots mites holes"],
  ["no pests and diseases", "", "insects diseased"],
  ["coarse; spots: none", "coarse_leaf", "leaf_spots"],
  ["disease-free", "", "diseased"],
  ["buds not damaged", "", "damaged_leaf"],
  ["no visible disease but coarse", "coarse_leaf", "diseased"],
  ["spots not visible", "", "leaf_spots"],
  ["jani limenyauka", "wilting"],
  ["majani yaliyoliwa", "holes"],
  ["yamegeuka njano", "yellowing"],
  ["gari halikuja", "late_collection"],
  ["hayajanyauka", "", "wilting"],
  ["sijaona wadudu", "", "insects"],
  ["looked for spots, found none", "", "leaf_spots"],
  ["wet, none of it coarse", "wet_leaf", "coarse_leaf"],
  ["the field has gone pale", "yellowing"],
  ["wet leaf gone sour", "wet_leaf fermenting"],
  ["crshd, ovrpckd", "bruised overpacked"],
  ["ferm. and o/filled", "fermenting overpacked"],
  ["rcvd by clk, Chep Ltd, will come later", ""],
  ["rain forecast for Friday", ""],
  ["moisture 70%", ""],
  ["the driver feels there was a sudden inspection", ""],
  ["poor leaf", ""],
  ["two leaves and a bud", ""],
  ["spot check, of course", ""],
  ["bright leaf, slight queue, weighed while waiting", ""],
])("reads %j", ([text, present, absent = ""]) => {
  const match = catalogue.matchSymptoms(text);
  expect({ present: match.present.join(" "), absent: match.absent.join(" ") }).toEqual({ present, absent });
});

test("any text gives known symptoms, none both present and absent", () => {
  const words = fc.array(
    fc.oneof(
      fc.constantFrom("no", "or", "and", ",", "spots", "red", "leaf", "none", "wet"),
      fc.string({ unit: "binary" }),
    ),
  );
  fc.assert(
    fc.property(words, (list) => {
      const { present, absent } = catalogue.matchSymptoms(list.join(" "));
      return (
        [...present, ...absent].every((id) => catalogue.symptoms.has(id)) && !absent.some((id) => present.includes(id))
      );
    }),
    { seed: 1 },
  );
});

test.for([
  ["gray_light", "grey_blight"],
  ["Algal Leaf", "algal_leaf_spot"],
  ["bird eye spot", "birds_eye_spot"],
  ["3. Tea algal leaf spot", "algal_leaf_spot"],
  ["healthy", undefined],
])("the photo label %s is %s", ([label = "", id]) => {
  expect(catalogue.conditionNamed(label)?.id).toBe(id);
});

test.for<[string, string | null]>([
  ["Red Spider", "disease"],
  ["green_mirid_bug", "disease"],
  ["class_b", "disease"],
  ["unhealthy", "disease"],
  ["abnormal", "disease"],
  ["crushed", "handling"],
  ["coarse_leaf", "technique"],
  ["7_healthy_leaf", null],
  ["no disease", null],
])("photos labelled %s are evidence of %s", ([label, cause]) => {
  expect(catalogue.causeOfLabel(label)).toBe(cause);
});

test.for([
  ["a: {category: soil, name: a, symptoms: {purple_rain: 1}}", /purple_rain/],
  ["a: {category: magic, name: a, symptoms: {}}", /category/],
  ["a: {category: soil, name: b, symptoms: {}}\nb: {category: soil, name: c, symptoms: {}}", /names both a and b/],
] as const)("refuses the conditions %s", ([conditions, fault]) => {
  expect(() => parseCatalogue(conditions, readFileSync(contentPath("symptoms.yaml"), "utf8"))).toThrow(fault);
});

test("the cache keeps what is in use and forgets the rest", () => {
  const cache = new BoundedCache<number>(10);
  cache.set("used", 1);
  for (let index = 0; index < 50; index++) cache.set(String(index), cache.get("used") ?? 0);
  expect([cache.get("49"), cache.get("0")]).toEqual([1, undefined]);
});
