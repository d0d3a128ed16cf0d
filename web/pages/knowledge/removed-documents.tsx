import type { ReactNode } from "react";
import type { DocumentSummary } from "../../../src/server/replies.js";
import { moment } from "../../data/format.js";
import { at, type List, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useResource } from "../../data/use-resource.js";
import { Button } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Failure } from "../../parts/states.js";
import { type Column, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";

/** During a search, only those with one of its words in their title. */
export function RemovedDocuments({ query = "", onRestored }: { query?: string; onRestored(): void }): ReactNode {
  const { may, unconfined } = useWorkspace();
  const action = useAction();
  const removed = useResource<List<DocumentSummary>>("/v1/knowledge/documents?removed=true");
  const sought = query.toLowerCase().split(/\s+/);
  const documents =
    removed.data?.items.filter(({ title }) => sought.some((word) => title.toLowerCase().includes(word))) ?? [];
  if (documents.length === 0) return null;
  const restore = (id: string): void =>
    action.run(() => request("POST", at`/v1/knowledge/documents/${id}/rollback`).then(onRestored));
  const columns: Column<DocumentSummary>[] = [
    { heading: "Title", cell: ({ document_id, title }) => <Link to={at`/knowledge/${document_id}`}>{title}</Link> },
    { heading: "Removed", cell: ({ updated_at }) => updated_at && moment(updated_at) },
    {
      heading: "Put back",
      kind: "actions",
      cell: ({ document_id }) =>
        may("agronomist") &&
        unconfined && (
          <Button disabled={action.busy} onClick={() => restore(document_id)}>
            Restore
          </Button>
        ),
    },
  ];
  return (
    <Card title="Removed documents" note="They are not searched or quoted.">
      <Failure of={action} />
      <Table name="Removed documents" columns={columns} rows={documents} />
    </Card>
  );
}
