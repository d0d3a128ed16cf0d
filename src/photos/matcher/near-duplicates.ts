import { entryOf, type Square } from "./kernel.js";

const SAME_LEAF = 0.7;
// Chains of look-alikes must not swallow a label, or nothing of it would be left to learn from.
const MOST_SHARE_OF_LABEL = 0.34;

/** Sorts references into groups that seem to show one leaf. `gram` holds the products of their centred embeddings. */
export function groupNearDuplicates(gram: Square, labels: number[]): number[][] {
  const pairs: { one: number; other: number; similarity: number }[] = [];
  for (let one = 0; one < gram.size; one++)
    for (let other = 0; other < one; other++) {
      const similarity = entryOf(gram, one, other) / Math.sqrt(entryOf(gram, one, one) * entryOf(gram, other, other));
      if (similarity > SAME_LEAF && labels[one] === labels[other]) pairs.push({ one, other, similarity });
    }
  const groupOf = labels.map((_, index) => [index]);
  const sizes = new Map<number | undefined, number>();
  for (const label of labels) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  for (const { one, other, similarity } of pairs.sort((first, second) => second.similarity - first.similarity)) {
    const [group = [], joining = []] = [groupOf[one], groupOf[other]];
    const fits = group.length + joining.length <= MOST_SHARE_OF_LABEL * (sizes.get(labels[one]) ?? 0);
    if (group === joining || (!fits && similarity < 0.9)) continue;
    group.push(...joining);
    for (const member of joining) groupOf[member] = group;
  }
  return [...new Set(groupOf)];
}
