import { quantile } from "../picture/pixels.js";
import { entryOf, type Square } from "./kernel.js";

// Similarities. Between the two, a pair must also be twice as close as its label's usual pair.
const MAYBE_SAME_LEAF = 0.6;
const SURELY_SAME_LEAF = 0.9;
// Chains of look-alikes must not swallow a label, or nothing of it would be left to learn from.
const MOST_SHARE_OF_LABEL = 1 / 3;

function groupWithinLabel(gram: Square, members: number[]): number[][] {
  const pairs = members.flatMap((one, position) =>
    members.slice(0, position).map((other) => ({
      one,
      other,
      similarity: entryOf(gram, one, other) / (Math.sqrt(entryOf(gram, one, one) * entryOf(gram, other, other)) || 1),
    })),
  );
  const usual = quantile(
    pairs.map(({ similarity }) => similarity),
    0.5,
  );
  const least = Math.min(Math.max((1 + usual) / 2, MAYBE_SAME_LEAF), SURELY_SAME_LEAF);
  const close = pairs.filter(({ similarity }) => similarity > least);
  const groupOf = new Map(members.map((member) => [member, [member]]));
  for (const { one, other, similarity } of close.sort((first, second) => second.similarity - first.similarity)) {
    const [group = [], joining = []] = [groupOf.get(one), groupOf.get(other)];
    const fits = group.length + joining.length <= MOST_SHARE_OF_LABEL * members.length;
    if (group === joining || (!fits && similarity < SURELY_SAME_LEAF)) continue;
    group.push(...joining);
    for (const member of joining) groupOf.set(member, group);
  }
  return [...new Set(groupOf.values())];
}

/** Sorts references into groups that seem to show one leaf. `gram` holds the products of their centred embeddings. */
export function groupNearDuplicates(gram: Square, labels: number[]): number[][] {
  return [...new Set(labels)].flatMap((label) =>
    groupWithinLabel(
      gram,
      labels.flatMap((own, index) => (own === label ? [index] : [])),
    ),
  );
}
