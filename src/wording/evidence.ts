import type { Evidence, EvidenceValues } from "../domain/analysis.js";
import { messages } from "./messages.js";

/**
 * A piece of evidence, with its English text. The code and values are stored too, so that it can be said in any language.
 *
 * @example evidenceOf("weather_event", "heavy_rain", { rain_mm: 41, days_before: 4 })
 */
export function evidenceOf(kind: string, code: string, values: EvidenceValues = {}): Evidence {
  return { kind, text: messages("evidence").say(code, values), code, values };
}
