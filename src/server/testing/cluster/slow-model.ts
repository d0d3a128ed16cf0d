import { setTimeout as sleep } from "node:timers/promises";
import { startModelServer } from "../../../testing/model-server.js";

export type ModelCall = {
  /** The caller's key, which names the replica. */
  replica: string;
  step: "triage" | "analysis";
  /** The grader's words, which tell the cases apart. */
  sacks: string;
  prompt: string;
};

export type SlowModel = {
  variables(replica: string): Record<string, string>;
  /** While set, a call is never answered. */
  hangs: boolean;
  /** Calls that hung until the caller gave up. */
  abandoned: number;
  answered: ModelCall[];
  /** Each hears of a call as it arrives. */
  listeners: Set<(call: ModelCall) => void>;
  close(): Promise<void>;
};

type Choices = { enum: string[] };
type Asked = {
  response_format: { json_schema: { schema: { properties: { category?: Choices; condition?: Choices } } } };
};

export const sackWords = (n: number): string => `sack ${n} was poor`;

/** A fake model on loopback, which takes its time and then agrees with the evidence. */
export async function startSlowModel(delayMs: number): Promise<SlowModel> {
  const fake = await startModelServer(async ({ body, text, headers, closed }) => {
    const { category, condition } = (body as Asked).response_format.json_schema.schema.properties;
    const call: ModelCall = {
      replica: headers.authorization?.replace("Bearer ", "") ?? "",
      step: category ? "triage" : "analysis",
      sacks: [...new Set(text.match(/sack \d+ was poor/g))].sort().join(),
      prompt: text,
    };
    for (const listener of model.listeners) listener(call);
    if (model.hangs) {
      void closed.then(() => model.abandoned++);
      return null;
    }
    await sleep(delayMs);
    model.answered.push(call);
    const words = "The evidence points that way.";
    return JSON.stringify(
      category
        ? { category: category.enum[0], confidence: 0.6, also_check: [], reasoning: words }
        : { condition: condition?.enum[0], confidence: 0.6, details: words, evidence: [], passages: [] },
    );
  });
  const model: SlowModel = {
    variables: (replica) => ({
      SABABU_MODELS: "openai/gpt-4o-mini",
      OPENAI_BASE_URL: `${fake.url}/v1`,
      OPENAI_API_KEY: replica,
    }),
    hangs: false,
    abandoned: 0,
    answered: [],
    listeners: new Set(),
    close: fake.close,
  };
  return model;
}
