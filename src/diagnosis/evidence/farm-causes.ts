import type { Category } from "../../domain/category.js";
import { dayNumber } from "../../domain/day.js";
import type { FieldEvent } from "../../domain/field-event.js";
import type { FarmDay } from "./farm-day.js";
import { type Signature, signature } from "./figure.js";
import { contagion, type PointNeighbours, sharedDayEvidence } from "./point-neighbours.js";
import { clamp } from "./statistics.js";
import type { Exposure } from "./weather-exposure.js";

/** A cause that began `span` days ago and took `rise` days to reach full strength. */
export type Course = { span: number; rise: number };

export type FarmCauseKind =
  | "coarse_plucking"
  | "long_rounds"
  | "pruning"
  | "rough_handling"
  | "shared_handling"
  | "missed_collection"
  | "missed_round"
  | "disease"
  | "soil"
  | "hail"
  | "local_frost";

/** A cause other than the region's weather: what it would do, and the courses it may have run, with their odds. */
export type FarmCause = {
  kind: FarmCauseKind;
  category: Category;
  signature: Signature;
  courses: { course: Course; odds: number }[];
};

export type Circumstances = {
  days: FarmDay[];
  today: number;
  neighbours: PointNeighbours;
  events: FieldEvent[];
  exposure: Exposure;
  poor_only: boolean;
};

const SIGNATURES: Record<FarmCauseKind, [Category, Signature]> = {
  coarse_plucking: ["technique", signature({ coarse: [16, 7], log_weight: [0.12, 0.14] })],
  long_rounds: ["technique", signature({ banji: [12, 5], coarse: [7, 4.5], log_weight: [0.08, 0.13] })],
  pruning: ["technique", signature({ coarse: [7, 6], banji: [2, 4], log_weight: [-0.45, 0.3] })],
  rough_handling: ["handling", signature({ damaged: [17, 6.5], moisture: [-0.4, 0.7], hour: [0.8, 1.6] })],
  shared_handling: ["handling", signature({ damaged: [17, 7], moisture: [-0.4, 0.9], hour: [1.5, 2] })],
  missed_collection: ["handling", signature({ damaged: [13, 8], coarse: [2, 4], moisture: [-1, 1.5], hour: [0, 3] })],
  // Shoots left on the bush until the lorry comes again are overgrown, as after a long round.
  missed_round: ["handling", signature({ coarse: [10, 6], banji: [7, 6], log_weight: [0.15, 0.2] })],
  disease: ["disease", signature({ damaged: [16, 6.5], log_weight: [-0.22, 0.14] })],
  soil: ["soil", signature({ banji: [10, 4.5], coarse: [2, 2.5], log_weight: [-0.28, 0.17] })],
  hail: ["weather", signature({ damaged: [15, 9], coarse: [1, 3], log_weight: [-0.35, 0.3] })],
  local_frost: ["weather", signature({ damaged: [12, 8], banji: [2, 4], log_weight: [-0.25, 0.25] })],
};

const AT_ONCE = 0.01;
const TODAY_ONLY: Course = { span: 0.5, rise: AT_ONCE };

/** The share of running cases that are older than `age` days. A few go on for months. */
const olderThan = (age: number, meanDays: number): number =>
  0.93 * Math.exp(-age / meanDays) + 0.07 * Math.exp(-age / 150);

const DISEASE_SPANS = [2, 4, 6, 8, 10.5, 13.5, 17, 21, 26, 32, 40, 52, 75];
const DISEASE_COURSES = DISEASE_SPANS.flatMap((span, index) => {
  const from = ((DISEASE_SPANS[index - 1] ?? -span) + span) / 2;
  const to = ((DISEASE_SPANS[index + 1] ?? 400) + span) / 2;
  // It seldom clears within its first two weeks.
  const running = (age: number): number => (age < 14 ? 1 - age / 36 : (22 / 36) * olderThan(age - 14, 16));
  return [7, 13].map((rise) => ({ course: { span, rise }, odds: (running(from) - running(to)) / 2 }));
});

const SOIL_COURSES = [
  ...[45, 70, 100, 135, 180, 260].map((span) => ({ span, rise: span })),
  { span: 130, rise: 90 },
  { span: 200, rise: 110 },
].map((course) => ({ course, odds: 1 / 8 }));

/** A step can have begun between any two deliveries, or before the first. */
function steps({ days, today, poor_only }: Circumstances): { course: Course; from: number; to: number }[] {
  const ages = days.map((day) => today - day.day).reverse();
  const kept = ages.filter((age, index) => index === ages.length - 1 || index < 14 || (age <= 70 && index % 3 === 0));
  return kept.map((age, index) => ({
    course: { span: age + 0.5, rise: AT_ONCE },
    from: age,
    // Had it begun much earlier, there would have been an earlier poor bag.
    to: kept[index + 1] ?? (poor_only ? age + 5 : Number.POSITIVE_INFINITY),
  }));
}

const RECORDED: { name: string; kind: FarmCauseKind; within: [number, number]; odds: number; delays: number[] }[] = [
  { name: "hail", kind: "hail", within: [0, 45], odds: 1.5, delays: [0] },
  { name: "frost", kind: "local_frost", within: [0, 42], odds: 1.5, delays: [0] },
  { name: "missed_collection", kind: "missed_collection", within: [0, 2], odds: 1.5, delays: [0] },
  { name: "missed_collection", kind: "missed_round", within: [1, 7], odds: 1.5, delays: [0.75] },
  { name: "pruning", kind: "pruning", within: [10, 150], odds: 0.6, delays: [0, 30, 60] },
];

/** Hail and ground frost are too local for a weather record, so a grader's word may be all that there is of them. */
const NOTED = [
  { symptom: "hail", kind: "hail" },
  { symptom: "frost", kind: "local_frost" },
] as const;

function cause(kind: FarmCauseKind, prevalence: number, courses: FarmCause["courses"]): FarmCause {
  const [category, signature] = SIGNATURES[kind];
  return {
    kind,
    category,
    signature,
    courses: courses.map(({ course, odds }) => ({ course, odds: odds * prevalence })),
  };
}

/** `shared` is how much likelier the neighbours' bags are if something befell them all. */
function recordedCauses({ events, today, neighbours }: Circumstances, shared: number): FarmCause[] {
  const ageOf = (event: FieldEvent): number => today - dayNumber(event.date);
  const alsoPoorer = sharedDayEvidence({ ...neighbours, figure: "loss", today: neighbours.poorer });
  // What reached the neighbours too should show in their leaf, and is then no sign of the lorry.
  const company = (kind: FarmCauseKind): number =>
    kind === "pruning" ? 1 : kind === "missed_round" ? Math.min(1, alsoPoorer) : Math.max(1, shared);
  return RECORDED.flatMap(({ name, kind, within, odds, delays }) => {
    const bearing = events.filter((each) => each.kind === name && ageOf(each) >= within[0] && ageOf(each) <= within[1]);
    if (bearing.length === 0) return [];
    const age = Math.min(...bearing.map(ageOf));
    const widespread = bearing.some((event) => event.farmer_id === null);
    const courses = delays
      .filter((delay) => delay <= age)
      .map((delay) => ({ course: { span: age - delay + 0.5, rise: AT_ONCE }, odds: 1 / delays.length }));
    return [cause(kind, odds * (1 - (0.9 * age) / within[1]) * (widespread ? company(kind) : 1), courses)];
  });
}

/** Every cause worth weighing, with its odds before this farm's own figures are seen. */
export function farmCauses(circumstances: Circumstances): FarmCause[] {
  const { days, neighbours, events, exposure, today, poor_only } = circumstances;
  const onsets = steps(circumstances);
  const lasting = (meanDays: number): FarmCause["courses"] =>
    onsets.map(({ course, from, to }) => ({ course, odds: olderThan(from, meanDays) - olderThan(to, meanDays) }));
  const fed = events.some((event) => event.kind === "fertiliser" && today - dayNumber(event.date) <= 90);
  // Soil is known by its drift, and a short record cannot show one.
  const watched = poor_only ? 0.5 : clamp((today - (days[0]?.day ?? today)) / 50, 0.15, 1);
  const fungalWeather = 1 + exposure.strain.humid + 0.3 * exposure.strain.wet;
  const shared = Math.min(1000, sharedDayEvidence(neighbours));
  const recorded = recordedCauses(circumstances, shared);
  const noted = NOTED.filter(
    ({ symptom, kind }) => days.at(-1)?.symptoms.includes(symptom) && !recorded.some((each) => each.kind === kind),
  );
  return [
    cause("coarse_plucking", 0.028, lasting(12)),
    cause("long_rounds", 0.018, lasting(12)),
    cause("rough_handling", 0.01, lasting(8)),
    cause("shared_handling", 0.01 * shared, [{ course: TODAY_ONLY, odds: 1 }]),
    cause("disease", 0.025 * contagion(neighbours) * fungalWeather, DISEASE_COURSES),
    cause("soil", (fed ? 0.03 : 0.06) * watched, SOIL_COURSES),
    ...recorded,
    ...noted.map(({ kind }) => cause(kind, 0.01 * Math.max(1, shared), lasting(8))),
  ];
}
