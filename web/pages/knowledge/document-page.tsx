import type { ReactElement } from "react";
import type { AddedDocument, DocumentDetail } from "../../../src/server/replies.js";
import { withoutCommands } from "../../data/for-people.js";
import { moment, words } from "../../data/format.js";
import { at, request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { useResource } from "../../data/use-resource.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, TwoStepButton } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card, Page } from "../../parts/layout.js";
import { Badge, Failure, Loaded, Notice } from "../../parts/states.js";
import { Link, navigate, useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";

function Document({ document, onChanged }: { document: DocumentDetail; onChanged(): void }): ReactElement {
  const { may, unconfined } = useWorkspace();
  const { changed } = useAddress();
  const action = useAction();
  const { version, current_version, passages } = document;
  const path = at`/v1/knowledge/documents/${document.document_id}`;
  const batch = useFileBatch();
  const addVersion = async (file: File): Promise<string> => {
    const address = withQuery("/v1/knowledge/documents", { name: file.name, version_of: document.document_id });
    const added = await request<AddedDocument>("POST", address, file);
    const outcome =
      added.outcome === "unchanged" ? "It is the same as the version in use." : `Saved as version ${added.version}.`;
    return [outcome, ...added.warnings.map(withoutCommands)].join(" ");
  };
  const showLatest = (): void => {
    navigate(changed({ version: null }), { replace: true });
    onChanged();
  };
  const inUse = version === current_version;
  const change = inUse ? (
    <TwoStepButton
      label="Remove from the library"
      question="Really remove?"
      onConfirm={() => action.run(() => request("DELETE", path).then(onChanged))}
    />
  ) : (
    <Button
      look="primary"
      disabled={action.busy}
      onClick={() => action.run(() => request("POST", `${path}/rollback`, { version }).then(onChanged))}
    >
      {current_version === null ? "Restore this version" : "Use this version"}
    </Button>
  );
  return (
    <>
      {!inUse && (
        <Notice tone="warn">
          {current_version === null
            ? "This document was removed, so new diagnoses do not quote it."
            : "This is not the version in use."}
        </Notice>
      )}
      <div className="with-aside">
        <Card>
          {[...passages.entries()].map(([position, { heading, page, text }]) => (
            <div key={position} className="stack tight">
              {heading && heading !== passages[position - 1]?.heading && <h2>{heading}</h2>}
              {page !== null && page !== passages[position - 1]?.page && <p className="soft small">Page {page}</p>}
              <p className="prose">{text}</p>
            </div>
          ))}
          {document.source && <p className="soft small prose">Source: {document.source}</p>}
        </Card>
        <Card title="Versions">
          <ol className="divided">
            {document.history
              .toSorted((a, b) => b.version - a.version)
              .map((each) => (
                <li key={each.version}>
                  <Link to={changed({ version: each.version })} aria-current={each.version === version}>
                    {each.origin === "starter" ? "Starter entry" : `Version ${each.version}`}
                  </Link>{" "}
                  {each.version === current_version && <Badge tone="good">In use</Badge>}
                  <p className="soft small">
                    {[each.added_at && moment(each.added_at), each.added_by].filter(Boolean).join(" · ")}
                  </p>
                </li>
              ))}
          </ol>
          <Failure of={action} />
          {may("agronomist") && unconfined && (
            <>
              <div>{change}</div>
              <DropZone
                label="Add a new version"
                hint="PDF, Word, Markdown or plain text, under any name"
                disabled={batch.busy}
                onFiles={(files) => batch.run(files, addVersion).then(showLatest)}
              />
              <BatchReport batch={batch} />
            </>
          )}
        </Card>
      </div>
    </>
  );
}

export function DocumentPage({ id }: { id: string }): ReactElement {
  const { version } = useAddress().query;
  const document = useResource<DocumentDetail>(withQuery(at`/v1/knowledge/documents/${id}`, { version }));
  const { data } = document;
  return (
    <Page
      eyebrow={<Link to="/knowledge">Knowledge</Link>}
      title={data?.title ?? "Document"}
      lead={data && words(data.domain)}
    >
      <Loaded from={document}>{(loaded) => <Document document={loaded} onChanged={document.reload} />}</Loaded>
    </Page>
  );
}
