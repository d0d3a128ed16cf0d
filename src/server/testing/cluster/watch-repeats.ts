import type { Cluster } from "./cluster.js";
import { type ModelCall, sackWords } from "./slow-model.js";

export type Repeats = { stored: ModelCall[]; in_flight: number };

const sacksOf = (events: string[]): string =>
  events
    .map((id) => sackWords(Number(id.replace("sack-", ""))))
    .sort()
    .join();

/**
 * Sorts the prompts that the model gets again after answering them. Seen from outside, a reply is known to be stored
 * once its saga has gone on: to the analyzers after triage, or to being published. Any other was cut off by a fault.
 */
export function watchRepeats({ model, dapr }: Cluster): Repeats {
  const repeats: Repeats = { stored: [], in_flight: 0 };
  const lastTriage = new Map<string, string>();
  const passedTriage = new Set<string | undefined>();
  const diagnosesOf = (sacks: string): number =>
    [...dapr.published.values()].filter(({ source_events }) => sacksOf(source_events) === sacks).length;
  /** How many diagnoses of its sacks were out when a prompt first came. A revision is asked about after one is. */
  const outBefore = new Map<string, number>();

  model.listeners.add((call) => {
    const { step, sacks, prompt } = call;
    if (step === "triage") lastTriage.set(sacks, prompt);
    else passedTriage.add(lastTriage.get(sacks));
    if (!outBefore.has(prompt)) outBefore.set(prompt, diagnosesOf(sacks));
    if (!model.answered.some((earlier) => earlier.prompt === prompt)) return;
    if (passedTriage.has(prompt) || diagnosesOf(sacks) > (outBefore.get(prompt) ?? 0)) repeats.stored.push(call);
    else repeats.in_flight++;
  });
  return repeats;
}
