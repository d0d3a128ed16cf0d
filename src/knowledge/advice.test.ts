import { expect, test } from "vitest";
import { descriptionOf } from "./advice.js";

const SIGNS = "Grey patches with rings spread over old leaves.";

test.for([
  "Spray copper every ten days.",
  "If it spreads, prune the bush hard.",
  "Growers should pick off the leaves.",
  "It is controlled by shade removal.",
  "A copper fungicide clears it.",
  "Treatment: lime sulphur.",
  "Two rounds at 2 kg/ha are enough.",
])("keeps the description and drops %j", (advice) => {
  expect(descriptionOf({ heading: "Symptoms and control", page: null, text: `${SIGNS} ${advice}` })).toBe(SIGNS);
  expect(descriptionOf({ heading: null, page: null, text: advice })).toBeNull();
});

test.for([
  ["Blight > Control", null],
  ["Treatment > In the nursery", null],
  ["Pest management > Thrips > Signs", SIGNS],
])("goes by the nearest telling heading in %s", ([heading = null, description]) => {
  expect(descriptionOf({ heading, page: null, text: SIGNS })).toBe(description);
});
