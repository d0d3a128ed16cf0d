import type { Category } from "../../domain/category.js";

/** One way in which the shared layers may have stood: where they put a sound, average farm, by channel. */
export type Scenario = { weight: number; mean: number[]; variance: number[] };

/** What a cause or a swing did. `points` is the expected loss, whether or not it acted. */
export type Share = { id: string; probability: number; points: number; variance: number };

/** What the layers above the farm made of one day's deliveries at one place, under one grader. */
export type CellLayers = {
  grader_id: string | null;
  /** The channels that anyone reported, and the place's lasting level in each. */
  channels: number[];
  levels: number[];
  /** What the wandering part of the weather adds to each, on an average farm. */
  weather: number[];
  scenarios: Scenario[];
  /** The swings of a category are pooled, under the id of the greatest. `unexplained` pools those that have none. */
  shares: Share[];
  rain_known: boolean;
  /** The driver of that name, as it stood that morning. */
  outbreak: number;
  /** Farms graded, and how many of them had clearly more overgrown, and more damaged, leaf than is normal for them. */
  farms: number;
  raised: [overgrown: number, damaged: number];
  /** Farms at the collection point that probably had a disease lately. Never an overcount. */
  ailing: number;
};

/** What the factory's past has taught, as it stood that morning. */
export type Habits = {
  /** By channel: the counting noise, and the mean and variance of farms' normals. */
  noise: number[];
  centre: number[];
  spread: number[];
  rates: Record<string, number>;
  /** Hardly any but poor bags are recorded, so they say nothing of what is normal. */
  poor_only: boolean;
};

export type Blame = Category | "unexplained";

export const AILING_DAYS = 14;
