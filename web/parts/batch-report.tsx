import type { ReactNode } from "react";
import type { FileBatch } from "../data/use-file-batch.js";
import { Badge } from "./states.js";

export function BatchReport({ batch: { outcomes, total, busy } }: { batch: FileBatch }): ReactNode {
  if (total === 0) return null;
  return (
    <div className="stack tight" role="status">
      {busy && <progress aria-label="Files sent" value={outcomes.length || undefined} max={total} />}
      {[...outcomes.entries()].map(([position, { name, refused, message }]) => (
        <p key={position}>
          <Badge tone={refused ? "bad" : "good"}>{refused ? "Not added" : "Done"}</Badge> <strong>{name}</strong>{" "}
          <span className="soft">{message}</span>
        </p>
      ))}
    </div>
  );
}
