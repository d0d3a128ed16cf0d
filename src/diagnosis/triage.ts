import type { Triage } from "../domain/analysis.js";
import { ANALYZER_OF_CATEGORY, CATEGORIES, type Category } from "../domain/category.js";
import type { Assessment } from "./analyzer.js";
import { rounded } from "./evidence/statistics.js";

const LIKELY_FROM = 0.5;
const WORTH_A_LOOK_FROM = 0.1;

const percent = (probability: number): string => `${Math.round(probability * 100)}%`;

const analyzersOf = (categories: Category[]): string[] => [
  ...new Set(categories.map((each) => ANALYZER_OF_CATEGORY[each])),
];

export function triage({ probabilities, chance }: Assessment, version: string): Triage {
  const [first, second, ...rest] = CATEGORIES.toSorted((a, b) => probabilities[b] - probabilities[a]) as [
    Category,
    Category,
    ...Category[],
  ];
  const atLeast = (least: number): Category[] => [second, ...rest].filter((each) => probabilities[each] >= least);
  const route_to = analyzersOf([first, ...atLeast(LIKELY_FROM)]);
  const named = [first, ...atLeast(WORTH_A_LOOK_FROM)].map((each) => `${each} ${percent(probabilities[each])}`);
  if (chance >= WORTH_A_LOOK_FROM) named.push(`a low count by chance ${percent(chance)}`);
  return {
    category: first,
    route_to,
    also_check: analyzersOf([second, ...atLeast(WORTH_A_LOOK_FROM)]).filter((name) => !route_to.includes(name)),
    confidence: rounded(probabilities[first], 2),
    reasoning: `The evidence gives ${named.join(", ")}.`,
    version,
  };
}

export function route({ route_to, also_check, confidence }: Triage, sureFrom: number): string[] {
  return [...new Set(confidence >= sureFrom ? route_to : [...route_to, ...also_check])];
}
