export function addTo<T, Key>(groups: Map<Key, T[]>, key: Key, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<T, Key = string>(items: T[], keyOfItem: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) addTo(groups, keyOfItem(item), item);
  return groups;
}

/** The groups, in the order of their keys. */
export function sortedGroups<T>(items: T[], keyOfItem: (item: T) => string): T[][] {
  const groups = groupBy(items, keyOfItem);
  return [...groups.keys()].sort().map((key) => groups.get(key) as T[]);
}
