/** For the names of collections and fields, which go into a query as they are. */
export function plainName(name: string): string {
  if (/^[a-z][\w-]*$/i.test(name)) return name;
  throw new TypeError(`${JSON.stringify(name)} cannot name a collection or a field`);
}

/** What MongoDB's store keeps for itself. Every store refuses them, so that any can be copied there. */
const TAKEN = new Set([
  ...["deliveries", "farmer_locks", "facts", "fact_versions", "day_marks", "days", "summaries", "reviews", "marks"],
  ...["analyses", "audit", "blobs", "sababu_schema", "workflow_checkpoints", "workflow_checkpoint_writes"],
]);

export function collectionName(name: string): string {
  if (TAKEN.has(name)) throw new TypeError(`The collection ${name} is the store's own`);
  return plainName(name);
}
