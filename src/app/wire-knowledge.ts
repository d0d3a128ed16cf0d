import { Knowledge } from "../knowledge/knowledge.js";
import type { Gateway } from "../ports/gateway.js";
import type { Foundation } from "./foundation.js";

export function wireKnowledge(foundation: Foundation, { gateway }: { gateway: Gateway }): Knowledge {
  const { config, env, clock, store, cacheDir } = foundation;
  const knowledge = new Knowledge({ settings: () => config.knowledge, env, clock, store, cacheDir, gateway });
  foundation.onClose(() => knowledge.close());
  return knowledge;
}
