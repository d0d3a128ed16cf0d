import type { Passage } from "./document.js";
import { sentencesOf } from "./reading/split-passages.js";

const ADVICE_HEADING =
  /\b(treat(ment|ing)?s?|control(s|ling)?|manag(e|ement|ing)|remed(y|ies|ial)|prevent\w*|recommend\w*|advice|cures?|spray\w*|dos(e|age)s?|actions?|mitigation|solutions?|correcti\w+|what (to do|you can do)|(good|best) practices?|fungicides?|pesticides?|matibabu|udhibiti|kinga)\b/i;
const DESCRIBING_HEADING = /\b(symptoms?|signs?|identif\w+|recogni\w+|descri\w+|causes?|diagnos\w+|dalili)\b/i;

const ORDERS =
  "spray|apply|treat|drench|dust|burn|uproot|remove|destroy|prune|use|avoid|ensure|keep|mulch|irrigate|shorten|train|replant|improve|reduce|increase|maintain|top-?dress|cut|dig|give|add|stop|pluck|carry|never|always|do not|don't|nyunyiza|tumia";
const ADVICE_SENTENCE = new RegExp(
  [
    // At the start of a sentence, or after an opening clause: "If it spreads, prune the bush."
    String.raw`(^\W*(\d+[.)]\s*)?|^(if|when|once|after|before|to|in|for|at)\b[^,]{0,120},\s*|[;:]\s+)(${ORDERS})\s(?!(of|is|are|was|leaf is)\b)`,
    String.raw`^\W*(treatment|control|management|remedy|prevention|action)s?\s*:`,
    String.raw`\b(should|ought to|must|recommend\w*|advis(e|ed|able)|(controlled|treated|cured|corrected|prevented|managed) (by|with)|(remedy|cure|treatment) is)\b`,
    String.raw`\b(\w*(fungi|insecti|acari|miti)cides?|oxychloride|mancozeb|\w+conazole|bordeaux mixture)\b`,
    String.raw`\d\s?(kg|g|ml|l|litres?)\s?(/|per )\s?(ha|hectare|acre|l|litre)\b`,
  ].join("|"),
  "i",
);
const SHORTEST_DESCRIPTION = 30;

/** The nearest heading that says either way decides. "Symptoms and control" leaves it to the sentences. */
function isAdviceSection(heading: string | null): boolean {
  for (const level of (heading ?? "").split(" > ").reverse()) {
    if (DESCRIBING_HEADING.test(level)) return false;
    if (ADVICE_HEADING.test(level)) return true;
  }
  return false;
}

export function isAboutSigns({ heading }: Passage): boolean {
  return DESCRIBING_HEADING.test(heading ?? "");
}

/** The longest stretch of a passage that gives no advice, word for word. Null if there is none. */
export function descriptionOf({ heading, text }: Passage): string | null {
  if (isAdviceSection(heading)) return null;
  let longest = "";
  let stretch = "";
  for (const sentence of sentencesOf(text)) {
    stretch = ADVICE_SENTENCE.test(sentence.replace(/\s+/g, " ")) ? "" : stretch + sentence;
    if (stretch.length > longest.length) longest = stretch;
  }
  return longest.length >= Math.min(SHORTEST_DESCRIPTION, text.length) ? longest.trim() : null;
}
