import { editDistance } from "./edit-distance.js";

const SHORTEST_CORRECTED = 5;
const SHORTEST_CLIPPED = 4;
const FEWEST_CONSONANTS = 3;

/** Consonants as they sound. Many East African speakers hear l and r as one. */
function soundOf(word: string): string {
  return word
    .replace(/ph/g, "f")
    .replace(/c(?=[eiy])|z/g, "s")
    .replace(/c(?!h)/g, "k")
    .replace(/l/g, "r")
    .replace(/[aeiouy]/g, "");
}

/** Short words are a letter away from too many others, so they may lose, gain or swap one, but keep their sound. */
export function isMisspelling(written: string, known: string): boolean {
  if (written[0] !== known[0] || Math.min(written.length, known.length) < SHORTEST_CORRECTED) return false;
  const allowed = Math.min(written.length, known.length) >= 9 ? 2 : 1;
  if (Math.abs(written.length - known.length) > allowed || editDistance(written, known) > allowed) return false;
  if (written.length >= 7 || written.length !== known.length) return true;
  return soundOf(written) === soundOf(known) || [...written].sort().join() === [...known].sort().join();
}

function skeletonOf(word: string): string {
  return (word.slice(0, 1) + word.slice(1).replace(/[aeiouyw]/g, "")).replace(/(.)\1/g, "$1");
}

/** With vowels left out: "crshd" for "crushed". */
export function isContraction(written: string, known: string): boolean {
  if (written[0] !== known[0] || written.length >= known.length || /[aeiou].*[aeiou]/.test(written)) return false;
  const skeleton = skeletonOf(written);
  if ((written.length < SHORTEST_CLIPPED && skeleton.length < FEWEST_CONSONANTS) || skeleton !== skeletonOf(known))
    return false;
  let matched = 0;
  for (const letter of known) if (letter === written[matched]) matched++;
  return matched === written.length;
}

/** Cut short: "defic" for "deficiency". */
export function isClipping(written: string, known: string): boolean {
  return written.length >= SHORTEST_CLIPPED && known.startsWith(written);
}
