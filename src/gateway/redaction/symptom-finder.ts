import type { Catalogue } from "../../catalogue/condition.js";

/** Gives the catalogue's own names for the symptoms in a text, which therefore hold nothing of the text itself. */
export function symptomFinder(catalogue: () => Catalogue): (text: string) => string[] {
  return (text) => {
    const { symptoms, matchSymptoms } = catalogue();
    return matchSymptoms(text).present.flatMap((id) => symptoms.get(id)?.name ?? []);
  };
}
