export type Sample = { features: Record<string, number>; label: boolean; weight: number };

/** An elastic net: a weight must gain `threshold` to leave its start at all, and `pull` draws it back. */
export type Hold = { threshold: number; pull: number; stiffnessOf(feature: string): number };

type Scored = Sample & { logOdds: number };
type Term = { name: string; start: number; change: number; cells: { sample: Scored; value: number }[] };

const MAX_ROUNDS = 40;
const SETTLED = 0.005;
const MAX_STEP = 1;

function termsOf(samples: Sample[], starts: Record<string, number>): Term[] {
  const terms = new Map<string, Term>(
    Object.entries(starts).map(([name, start]) => [name, { name, start, change: 0, cells: [] }]),
  );
  for (const given of samples) {
    const sample = { ...given, logOdds: 0 };
    for (const [name, value] of Object.entries({ ...sample.features, bias: 1 })) {
      const term = terms.get(name) ?? { name, start: 0, change: 0, cells: [] };
      terms.set(name, term);
      term.cells.push({ sample, value });
      sample.logOdds += term.start * value;
    }
  }
  return [...terms.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** One Newton step on one weight. Gives how far it moved. */
function step(term: Term, hold: Hold): number {
  let slope = 0;
  let curvature = 0;
  for (const { sample, value } of term.cells) {
    const probability = 1 / (1 + Math.exp(-sample.logOdds));
    slope += sample.weight * (Number(sample.label) - probability) * value;
    curvature += sample.weight * probability * (1 - probability) * value * value;
  }
  const stiffness = hold.stiffnessOf(term.name);
  const force = curvature * term.change + slope;
  const excess = Math.sign(force) * Math.max(0, Math.abs(force) - hold.threshold * stiffness);
  const wanted = excess / (curvature + hold.pull * stiffness ** 2);
  const move = Math.max(-MAX_STEP, Math.min(MAX_STEP, wanted - term.change));
  term.change += move;
  if (move !== 0) for (const { sample, value } of term.cells) sample.logOdds += move * value;
  return Math.abs(move);
}

/** Logistic regression by coordinate descent, held to `starts` where the usual one is held to zero. */
export function fitLogistic(samples: Sample[], starts: Record<string, number>, hold: Hold): Record<string, number> {
  const terms = termsOf(samples, starts);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (Math.max(...terms.map((term) => step(term, hold))) < SETTLED) break;
  }
  const weights = terms.map(({ name, start, change }) => [name, Number((start + change).toFixed(3))] as const);
  return Object.fromEntries(weights.filter(([, weight]) => weight !== 0));
}
