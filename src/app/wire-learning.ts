import { DEFAULT_TRIAGE_VERSION, type TriageVersion } from "../domain/triage-version.js";
import type { Foundation } from "./foundation.js";

export function wireLearning(_foundation: Foundation, _parts: object): { activeVersion(): Promise<TriageVersion> } {
  return { activeVersion: async () => DEFAULT_TRIAGE_VERSION };
}
