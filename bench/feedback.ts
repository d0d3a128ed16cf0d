// Errors against the number of reviews, on simulated factories that break the defaults' assumptions.
// The whole loop runs as it would in use: the queue, reviews, the weekly job, the shadow test and promotion.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openSababu, type Sababu } from "../src/app/open-sababu.js";
import type { Analysis } from "../src/domain/analysis.js";
import type { Caller } from "../src/domain/caller.js";
import { CATEGORIES } from "../src/domain/category.js";
import { addDays, DAY_MS } from "../src/domain/day.js";
import { type Random, seededRandom } from "../src/domain/random.js";
import type { TriageVersion } from "../src/domain/triage-version.js";
import { type FeedbackInput, NO_PROBLEM } from "../src/learning/feedback.js";
import { likeliestCause } from "../src/learning/likeliest-cause.js";
import { type SimulatedSeason, simulateSeason } from "../src/simulation/simulate-season.js";

const { values: flags } = parseArgs({
  options: { quick: { type: "boolean" }, seed: { type: "string", default: "101" } },
});
const FACTORIES = flags.quick ? 1 : 5;
const REVIEWS_A_WEEK = 40;
const WEEKS = flags.quick ? 5 : 10;
const TARGET_REVIEWS = 200;
const START = "2024-01-01";
const DAYS = 300;
const AGRONOMIST: Caller = { name: "simulated agronomist", role: "agronomist", factory_id: null, site: null };

let now = Date.parse(addDays(START, DAYS));
const open = (data: string): Promise<Sababu> =>
  openSababu({ data, env: { SABABU_CACHE: data }, clock: { now: () => new Date(now) } });

function causesOf({ source_events }: Analysis, season: SimulatedSeason): string[] {
  const causes = source_events.flatMap((id) => season.truth.get(id) ?? []);
  return causes.length > 0 ? causes : [NO_PROBLEM];
}

/** Naming no cause where one was planted is an error too. */
function errorRate(cases: Analysis[], season: SimulatedSeason, said: (analysis: Analysis) => string): number {
  return cases.filter((analysis) => !causesOf(analysis, season).includes(said(analysis))).length / cases.length;
}

const diagnosed = (analysis: Analysis): string => analysis.diagnosis?.category ?? NO_PROBLEM;

function review(analysis: Analysis, season: SimulatedSeason, wrongShare: number, random: Random): FeedbackInput {
  const causes = causesOf(analysis, season);
  const right = causes.includes(diagnosed(analysis)) ? diagnosed(analysis) : causes[0];
  const cause = random.chance(wrongShare) ? random.pick(CATEGORIES.filter((each) => !causes.includes(each))) : right;
  return cause === analysis.diagnosis?.category
    ? { action: "confirm" }
    : { action: "correct", correct_category: cause };
}

/** Diagnoses the second half of the season, which no reviewer sees. */
async function diagnoseLater(sababu: Sababu, season: SimulatedSeason, from: string): Promise<Analysis[]> {
  await sababu.engine.importRecords(
    "deliveries",
    season.deliveries.filter((each) => each.delivered_at >= from),
  );
  await sababu.engine.diagnoseDue({ close: "all" });
  const later: Analysis[] = [];
  for await (const analysis of sababu.engine.analyses({ scope: "deliveries", from })) later.push(analysis);
  await sababu.close();
  return later;
}

type Run = { errors: number[]; engineErrors: number; offered: number; offeredWorse: number };

async function runFactory(seed: number, folder: string): Promise<{ right: Run; noisy: Run; before: number }> {
  const season = simulateSeason({ seed, start: START, days: DAYS, quirk: "local_habits" });
  const half = addDays(START, DAYS / 2);
  const copyOf = (from: string, name: string): Promise<Sababu> => {
    cpSync(join(folder, from), join(folder, name), { recursive: true });
    return open(join(folder, name));
  };
  const first = await open(join(folder, "first"));
  await first.engine.importRecords("regions", season.regions);
  await first.engine.importRecords("farmers", season.farmers);
  await first.engine.importRecords("weather", season.weather);
  await first.engine.importRecords("field-events", season.field_events);
  await first.engine.importRecords(
    "deliveries",
    season.deliveries.filter((each) => each.delivered_at < half),
  );
  await first.engine.diagnoseDue({ close: "all" });
  await first.close();
  const later = await diagnoseLater(await copyOf("first", "default"), season, half);
  const errorsOf = ({ weights }: Pick<TriageVersion, "weights">): number =>
    errorRate(later, season, (analysis) => likeliestCause(analysis.features ?? {}, weights));

  async function loop(name: string, wrongShare: number): Promise<Run> {
    const random = seededRandom(seed);
    let sababu = await copyOf("first", name);
    const run: Run = {
      errors: [errorsOf(await sababu.learning.activeVersion())],
      engineErrors: 0,
      offered: 0,
      offeredWorse: 0,
    };
    for (let week = 1; week <= WEEKS; week++) {
      const { learning } = sababu;
      for (const { analysis } of (await learning.queue({ limit: REVIEWS_A_WEEK })).items) {
        await learning.giveFeedback(analysis.id, review(analysis, season, wrongShare, random), AGRONOMIST);
      }
      now += 7 * DAY_MS;
      const ready = (await learning.runWeekly()).shadow_tests.find((version) => version.status === "ready");
      if (ready) {
        await learning.promote(ready.version, AGRONOMIST);
        await learning.runWeekly();
      }
      const errors = errorsOf(await learning.activeVersion());
      run.offered += ready ? 1 : 0;
      run.offeredWorse += errors > (run.errors.at(-1) ?? 1) ? 1 : 0;
      run.errors.push(errors);
      if (week * REVIEWS_A_WEEK !== TARGET_REVIEWS) continue;
      await sababu.close();
      run.engineErrors = errorRate(
        await diagnoseLater(await copyOf(name, `${name}-later`), season, half),
        season,
        diagnosed,
      );
      sababu = await open(join(folder, name));
    }
    await sababu.close();
    return run;
  }
  return {
    right: await loop("right", 0),
    noisy: await loop("noisy", 0.2),
    before: errorRate(later, season, diagnosed),
  };
}

const results: Awaited<ReturnType<typeof runFactory>>[] = [];
for (let index = 0; index < FACTORIES; index++) {
  const folder = mkdtempSync(join(tmpdir(), "sababu-bench-"));
  results.push(
    await runFactory(Number(flags.seed) + index, folder).finally(() =>
      rmSync(folder, { recursive: true, force: true }),
    ),
  );
}

const total = (figure: (result: (typeof results)[number]) => number | undefined): number =>
  results.reduce((sum, result) => sum + (figure(result) ?? 0), 0);
const percent = (sum: number): string => `${((100 * sum) / FACTORIES).toFixed(1)}%`;

console.log(`Triage errors on later, unreviewed cases; mean of ${FACTORIES} simulated factories`);
console.log("reviews  all right  a fifth wrong");
for (let week = 0; week <= WEEKS; week++) {
  const [right, noisy] = [total((each) => each.right.errors[week]), total((each) => each.noisy.errors[week])];
  console.log(
    `${String(week * REVIEWS_A_WEEK).padStart(7)}  ${percent(right).padStart(9)}  ${percent(noisy).padStart(13)}`,
  );
}
const [before, after] = [total((each) => each.before), total((each) => each.right.engineErrors)];
const ratios = results.map((each) => (each.right.engineErrors / each.before).toFixed(2)).join(", ");
console.log(
  `Errors in finished diagnoses: ${percent(before)} by default, ${percent(after)} after ${TARGET_REVIEWS} reviews:` +
    ` ratio ${(after / before).toFixed(2)} (target: at most 0.50; each factory: ${ratios})`,
);
for (const [kind, label] of [
  ["right", "all reviews right"],
  ["noisy", "a fifth wrong (target: none worse)"],
] as const) {
  const [offered, worse] = [total((each) => each[kind].offered), total((each) => each[kind].offeredWorse)];
  console.log(`With ${label}: ${offered} versions offered for promotion, ${worse} worse than the one before`);
}
