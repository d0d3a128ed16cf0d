import { type ReactElement, useState } from "react";
import type { Citation } from "../../../src/domain/analysis.js";
import type { AddedDocument, DocumentSummary } from "../../../src/server/replies.js";
import { withoutCommands } from "../../data/for-people.js";
import { counted, words } from "../../data/format.js";
import type { List } from "../../data/request.js";
import { at, request, withQuery } from "../../data/request.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { useResource } from "../../data/use-resource.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, type Options, Select } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { ExportButton } from "../../parts/export-button.js";
import { Filter, Filters, SearchBox } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { Passages } from "../../parts/passages.js";
import { Empty, Loaded, Notice } from "../../parts/states.js";
import { type Column, Table } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { RemovedDocuments } from "./removed-documents.js";

function inWords({ title, domain, version, passages, source }: DocumentSummary): object {
  return { Title: title, Subject: words(domain), Version: version, Passages: passages, Source: source };
}

const COLUMNS: Column<DocumentSummary>[] = [
  {
    heading: "Title",
    cell: (document) => (
      <Link to={at`/knowledge/${document.document_id}`}>
        <strong>{document.title}</strong>
      </Link>
    ),
  },
  { heading: "Subject", cell: (document) => words(document.domain) },
  { heading: "Version", kind: "number", cell: (document) => document.origin === "added" && document.version },
];

const OUTCOMES: Record<AddedDocument["outcome"], string> = {
  added: "Added",
  updated: "Saved as a new version",
  unchanged: "Already here",
};

function AddDocuments({ subjects, onAdded }: { subjects: Options; onAdded(): void }): ReactElement {
  const batch = useFileBatch();
  const [domain, setDomain] = useState("");
  const send = async (file: File): Promise<string> => {
    const added = await request<AddedDocument>(
      "POST",
      withQuery("/v1/knowledge/documents", { name: file.name, domain }),
      file,
    );
    return [
      `${OUTCOMES[added.outcome]}, ${counted(added.passages, "passage")}.`,
      ...added.warnings.map(withoutCommands),
    ].join(" ");
  };
  return (
    <Card title="Add documents" note="A file with the same name as an earlier one becomes its next version.">
      <Select
        label="Their subject"
        options={[["", "As the document says, else general"], ...subjects]}
        value={domain}
        onChange={(event) => setDomain(event.target.value)}
      />
      <DropZone
        label="Choose or drop documents"
        hint="PDF, Word, Markdown or plain text"
        multiple
        disabled={batch.busy}
        onFiles={(files) => batch.run(files, send).then(onAdded)}
      />
      <BatchReport batch={batch} />
    </Card>
  );
}

function Found({ query, domain }: { query: string; domain: string | undefined }): ReactElement {
  const found = useResource<List<Citation> & { degraded: string | null }>(
    withQuery("/v1/knowledge/search", { query, domain, limit: 10 }),
  );
  return (
    <Loaded from={found}>
      {({ items, degraded }) => (
        <Card title="Passages found" actions={<Link to="/knowledge">Show every document</Link>}>
          {degraded && <Notice tone="warn">{withoutCommands(degraded)}</Notice>}
          {items.length > 0 ? (
            <Passages passages={items} />
          ) : (
            <Empty icon="search" title="Nothing in the library speaks of that">
              Try describing what you see on the leaf.
            </Empty>
          )}
        </Card>
      )}
    </Loaded>
  );
}

function Shelves({ items }: List<DocumentSummary>): ReactElement {
  const shelves = [
    { origin: "added", title: "Your documents", note: undefined },
    {
      origin: "starter",
      title: "The starter library",
      note: "Written by a language model from published sources, and not reviewed by an agronomist.",
    },
  ].map((shelf) => ({ ...shelf, documents: items.filter(({ origin }) => origin === shelf.origin) }));
  if (items.length === 0)
    return (
      <Card>
        <Empty icon="book" title="No documents on this subject" />
      </Card>
    );
  return (
    <>
      {shelves
        .filter(({ documents }) => documents.length > 0)
        .map(({ title, note, documents }) => (
          <Card
            key={title}
            title={title}
            note={note}
            actions={<ExportButton name={title.toLowerCase()} rows={() => documents.map(inWords)} />}
          >
            <Table
              name={title}
              columns={title === "Your documents" ? COLUMNS : COLUMNS.slice(0, 2)}
              rows={documents}
              grid
            />
          </Card>
        ))}
    </>
  );
}

export function KnowledgePage(): ReactElement {
  const { may, unconfined } = useWorkspace();
  const { query, domain } = useAddress().query;
  const [adding, setAdding] = useState(false);
  const documents = useResource<List<DocumentSummary>>(withQuery("/v1/knowledge/documents", { domain }));
  const domains = useResource<List<{ domain: string }>>("/v1/knowledge/domains");
  const [changes, setChanges] = useState(0);
  const changed = (): void => {
    setChanges((count) => count + 1);
    documents.reload();
    domains.reload();
  };
  const subjects: Options = domains.data?.items.map((each) => [each.domain, words(each.domain)]) ?? [];
  return (
    <Page
      title="Knowledge"
      lead="The manuals that diagnoses and suggestions quote."
      actions={
        may("agronomist") &&
        unconfined && (
          <Button look="primary" icon="plus" aria-expanded={adding} onClick={() => setAdding(!adding)}>
            Add documents
          </Button>
        )
      }
    >
      {adding && <AddDocuments subjects={subjects} onAdded={changed} />}
      <SearchBox label="Ask in your own words" />
      <Filters>
        <Filter label="Subject" name="domain" options={[["", "All"], ...subjects]} />
      </Filters>
      {query ? (
        <Found key={changes} query={query} domain={domain} />
      ) : (
        <Loaded from={documents}>{(loaded) => <Shelves {...loaded} />}</Loaded>
      )}
      <RemovedDocuments key={`removed ${changes}`} query={query} onRestored={changed} />
    </Page>
  );
}
