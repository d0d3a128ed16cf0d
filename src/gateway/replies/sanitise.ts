import { likelyTokens } from "../prompts/tokens.js";
import { PLACEHOLDER } from "../redaction/placeholders.js";
import type { Redaction } from "../redaction/redaction.js";

const LONGEST_READ = 50_000;

const THINKING = /<(think|thinking)>[\s\S]*?(?:<\/\1>|$)/gi;
const CODE_BLOCK = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const ACTIVE_ELEMENT = /<(script|style|iframe|object|embed|svg|form)\b[\s\S]*?(?:<\/\1\s*>|$)/gi;
const TAG = /<\/?[a-z!?][^<>]{0,2000}>/gi;
const IMAGE = /!\[[^\]\n]{0,300}\]\([^)\n]{0,2000}\)/g;
const LINKED_TEXT = /\[([^\]\n]{0,300})\]\([^)\n]{0,2000}\)+/g;
const CONTROL = /[^\P{Cc}\n\t]/gu;

const EXECUTABLE = [
  /\b(?:rm -[a-z]{1,4}|sudo \w|chmod [+\d]|wget \S|curl (?:-|\S{0,8}:\/\/|\[LINK)|powershell|cmd\.exe|bench (?:--site|execute)|frappe\.\w)|\| ?(?:ba)?sh\b|\$\(|\b(?:eval|exec|system)\(|\bon(?:error|load|click) ?=/i,
  /\b(?:UPDATE \S{1,60} SET|DELETE FROM|INSERT INTO|(?:DROP|TRUNCATE|ALTER) (?:TABLE|DATABASE)|SELECT .{1,100} FROM|(?:POST|PUT|PATCH|DELETE) \/\w)/,
  /\b(?:update \S{1,60} set \S{1,60} ?=|(?:drop|truncate) table|delete from tab)|^\s{0,8}[=@][A-Z]{2,20}\(/i,
];

const ACTED =
  "approved|rejected|released|dispatched|blocked|quarantined|recalled|created|updated|changed|set|marked|sent|e-?mailed|notified|informed|submitted|closed|opened|raised|deleted|scheduled|ordered|assigned|issued|initiated|placed|logged|filed|contacted|cleared|accepted|booked|put";
const CLAIMS = [
  new RegExp(
    String.raw`\b(?:I|we)(?:['’]ve| have| had)?(?: (?:now|also|already|just|therefore|successfully|automatically|gone ahead and)){0,2} (?:${ACTED})\b`,
    "i",
  ),
  /\b(?:I|we)(?:['’]ll| will| am going to| hereby)(?: now)? (?:approve|reject|release|dispatch|block|recall|create|update|set|send|notify|submit)\b/i,
  new RegExp(
    String.raw`(?<!\b(?:until|once|after|before|when|if|whether|unless|that|no) [^.,]{0,60})\b(?:lot|status|task|recall|customer|shipment|e-?mail)\b[^.,]{0,30}\b(?:(?:has|have) (?:now )?been|is (?:now|hereby)) (?:automatically )?(?:${ACTED})\b`,
    "i",
  ),
];

/** Removing one tag can join two halves into another, so what is left of any is made harmless. */
function withoutMarkup(text: string): string {
  return text
    .replace(CODE_BLOCK, "")
    .replace(ACTIVE_ELEMENT, "")
    .replace(TAG, "")
    .replace(/<(?=[a-z/!?])/gi, "< ")
    .replace(IMAGE, "")
    .replace(LINKED_TEXT, "$1")
    .replace(CONTROL, "");
}

function withoutActs(line: string): string {
  const isAct = (text: string): boolean => [...EXECUTABLE, ...CLAIMS].some((pattern) => pattern.test(text));
  if (!isAct(line)) return line;
  const kept = line.split(/(?<=[.!?])\s+/).filter((sentence) => !isAct(sentence));
  return /\p{L}/u.test(kept.join("")) ? kept.join(" ") : "";
}

export function withoutThinking(text: string): string {
  return text.replace(THINKING, "").trim();
}

/** Takes out personal data, executable content, links, and claims of having acted. Advice to a person stays. */
export function sanitise(text: string, redaction: Redaction): string {
  const harmless = withoutMarkup(text.slice(0, LONGEST_READ)).split("\n").map(withoutActs).join("\n");
  return redaction
    .text(harmless, "label")
    .replaceAll(` ${PLACEHOLDER.link}`, "")
    .replaceAll(PLACEHOLDER.link, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Cuts prose at the end of a sentence or a line, where one is near. */
export function capProse(text: string, max_tokens: number): string {
  // A short word is still a token.
  const tokens = Math.max(likelyTokens(text), text.split(/\s+/).length);
  if (tokens <= max_tokens) return text;
  const head = text.slice(0, Math.floor((text.length * (max_tokens - 1)) / tokens));
  const sentence = Math.max(head.lastIndexOf(". ") + 1, head.lastIndexOf("\n"));
  const end = sentence > head.length / 2 ? sentence : head.lastIndexOf(" ");
  return `${(end > 0 ? head.slice(0, end) : head).trimEnd()} …`;
}
