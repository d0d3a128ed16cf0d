/** The name of the collection that holds the entries. */
export const OUTBOX = "outbox";

/** An analysis that has yet to be announced. Its id serves as the event's, which is therefore stable. */
export type OutboxEntry = {
  /** Sorts oldest first. */
  id: string;
  analysis_id: string;
  state: "pending" | "dead";
  /** UTC. A claim moves it to the end of the lease. */
  due_at: string;
  /** Claims so far, the present one included. */
  attempts: number;
  /** Destinations that have it already, and that a retry leaves out. */
  delivered_to: string[];
  last_error: string | null;
};

export function outboxEntry(analysis_id: string, now: Date): OutboxEntry {
  return {
    id: `${now.getTime()}-${analysis_id}`,
    analysis_id,
    state: "pending",
    due_at: now.toISOString(),
    attempts: 0,
    delivered_to: [],
    last_error: null,
  };
}
