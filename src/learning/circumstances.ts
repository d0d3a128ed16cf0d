// Features are about unit scale, so half a unit is "present".
const PRESENT = 0.5;

const WORDS = new Map([
  ["highland", "a highland farm"],
  ["cold_night", "a cold night"],
  ["weather_wet", "heavy rain"],
  ["weather_dry", "a dry spell"],
  ["weather_cold", "extreme cold"],
  ["weather_heat", "extreme heat"],
  ["weather_humid", "humid days"],
  ["no_weather", "no weather record"],
  ["short_history", "a short delivery history"],
  ["point_damage", "damage across the collection point"],
  ["photo_disease", "a photo of disease"],
]);

function inWords(feature: string): string | null {
  const [, kind, rest = ""] = /^(symptom|event)_(.+)$/.exec(feature) ?? [];
  if (kind === undefined) return WORDS.get(feature) ?? null;
  return `${rest.replaceAll("_", " ")} ${kind === "symptom" ? "noted by the grader" : "on record"}`;
}

/** The yes-or-no facts of a case, in words. They are what makes two cases alike. */
export function circumstancesOf(features: Record<string, number> | null): string[] {
  return Object.entries(features ?? {})
    .flatMap(([feature, value]) => (value >= PRESENT ? (inWords(feature) ?? []) : []))
    .sort();
}
